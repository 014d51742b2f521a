#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "schema/listing.h"

namespace glreel::cli {
namespace {

struct Options {
  std::string file, frames;
  bool is_json = false;
};

int dump(const Options& options) {
  const Trace trace(options.file);
  print_listing(stdout, trace, choose_frames(options.frames, trace), options.is_json);
  return exit_status::done;
}

}  // namespace

void add_dump(CLI::App& app, Action& action) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("dump", "Print the calls of a trace");
  command.add_option("FILE", options->file, "The trace")->type_name("")->required();
  command.add_option("--frames", options->frames, "Print only these frames")->type_name("A[-B]");
  command.add_flag("--json", options->is_json, "Print one JSON object");
  command.footer("Example:\n  glreel dump gears.reel --frames 2");
  command.callback([&action, options] { action = [options] { return dump(*options); }; });
}

}  // namespace glreel::cli
