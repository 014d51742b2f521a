#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"

namespace glreel::cli {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Records, replays and inspects OpenGL programs.", "glreel");
  app.set_version_flag("--version", "glreel " GLREEL_VERSION);
  app.require_subcommand(0, 1);
  app.ignore_case();
  app.footer("Each command has its own --help.");
  Action action;
  for (const auto add : {add_record, add_replay, add_inspect, add_info, add_dump}) add(app, action);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error(fmt::format("{}; see: glreel {}--help", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " "));
  }
  if (!action) {
    fmt::print(stderr, "{}", app.help());
    return exit_status::unusable;
  }
  const int status = action();
  if (std::fflush(stdout) != 0 || std::ferror(stdout)) throw Error("cannot write the output; check where it is sent");
  return status;
}

}  // namespace
}  // namespace glreel::cli

int main(int argc, char** argv) {
  using namespace glreel::cli;
  try {
    return run(argc, argv);
  } catch (const glreel::Damage& damage) {
    tell(damage.what());
    return exit_status::damaged;
  } catch (const std::bad_alloc&) {
    tell("out of memory; raise the limit, or close other programs");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return exit_status::unusable;
}
