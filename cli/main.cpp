#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"

namespace glreel::cli {
namespace {

/// Returns the exit status.
using Action = std::function<int()>;

const CLI::Validator& whole_number() {
  static const CLI::Validator validator = CLI::Range(0, INT_MAX).description("");
  return validator;
}

void declare(CLI::App& command, RecordOptions& options) {
  command.description("Run a program and write its GL calls to a trace");
  command.add_option("-o,--output", options.output, "The trace; by default PROGRAM.reel, or a free name beside it")
      ->type_name("FILE");
  command.add_option("PROGRAM", options.command, "The program and its arguments, after --")->type_name("")->required();
  command.add_flag("--checksums", options.has_checksums, "Add a digest of every frame, for replay --verify");
  command.positionals_at_end();
  command.footer("Example:\n  glreel record -o gears.reel -- glxgears");
}

void declare(CLI::App& command, ImportOptions& options) {
  command.description("Turn an apitrace file into a trace");
  command.add_option("APITRACE_FILE", options.file, "The file to import")->type_name("")->required();
  command.add_option("-o,--output", options.output, "The trace")->type_name("FILE")->required();
  command.footer("Example:\n  glreel import gears.trace -o gears.reel");
}

void declare(CLI::App& command, ReplayOptions& options) {
  command.description("Run a trace at full speed");
  command.add_option("FILE", options.file, "The trace")->type_name("")->required();
  command.add_flag("--headless", options.is_headless, "Use no window, even if there is a display");
  command.add_option("--frames", options.frames, "Time, save and repeat only these frames")->type_name("A[-B]");
  auto* snapshots =
      command.add_option("--snapshots", options.snapshots, "Save each frame as DIR/NNNNNN.png")->type_name("DIR");
  command.add_flag("--depth", options.has_depth, "Also save its depth buffer, as DIR/NNNNNN.depth.png")
      ->needs(snapshots);
  command.add_flag("--verify", options.verifies, "Compare read-backs, errors and checksums with the program's");
  command.add_option("--loop", options.loops, "Play the frames N times")
      ->type_name("N")
      ->check(CLI::Range(1, INT_MAX).description(""));
  command.add_flag("--json", options.is_json, "Print one JSON object");
  command.footer("Example:\n  glreel replay gears.reel --frames 10-19 --snapshots pictures");
}

void declare(CLI::App& command, InspectOptions& options) {
  command.description("Step through the draws and primitives of a frame");
  command.add_option("FILE", options.file, "The trace")->type_name("");
  command.add_option("--frame", options.frame, "By default the first that draws")
      ->type_name("N")
      ->check(whole_number());
  command.add_option("--draw", options.draw, "By default the frame as it is presented")
      ->type_name("D")
      ->check(whole_number());
  command.add_option("--primitive", options.primitive, "By default the draw's last")
      ->type_name("P")
      ->check(whole_number());
  command.add_option("--pixel", options.pixel, "Show this pixel's values; 0,0 is the top left")
      ->type_name("X,Y")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(whole_number());
  command.add_option("--screenshot", options.screenshot, "Save the whole window and exit; needs no display")
      ->type_name("OUT.png");
  command.footer("Example:\n  glreel inspect gears.reel --frame 3 --draw 1");
}

void declare(CLI::App& command, InfoOptions& options) {
  command.description("Say what a trace holds");
  command.add_option("FILE", options.file, "The trace")->type_name("")->required();
  command.add_flag("--json", options.is_json, "Print one JSON object");
  command.footer("Example:\n  glreel info gears.reel");
}

void declare(CLI::App& command, DumpOptions& options) {
  command.description("Print the calls of a trace");
  command.add_option("FILE", options.file, "The trace")->type_name("")->required();
  command.add_option("--frames", options.frames, "Print only these frames")->type_name("A[-B]");
  command.add_flag("--json", options.is_json, "Print one JSON object");
  command.footer("Example:\n  glreel dump gears.reel --frames 2");
}

template <typename Options>
void add_command(CLI::App& app, const char* name, Action& action) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name);
  declare(command, *options);
  command.callback([&action, options] { action = [options] { return run(*options); }; });
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Records, replays and inspects OpenGL programs.", "glreel");
  app.set_version_flag("--version", "glreel " GLREEL_VERSION);
  app.require_subcommand(0, 1);
  app.ignore_case();
  app.footer("Each command has its own --help.");
  Action action;
  add_command<RecordOptions>(app, "record", action);
  add_command<ReplayOptions>(app, "replay", action);
  add_command<InspectOptions>(app, "inspect", action);
  add_command<InfoOptions>(app, "info", action);
  add_command<DumpOptions>(app, "dump", action);
  add_command<ImportOptions>(app, "import", action);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error(
        fmt::format("{}; see: glreel {}--help", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " "));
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
    return parse_and_run(argc, argv);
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
