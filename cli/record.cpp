#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "capture/launcher.h"
#include "cli/commands.h"

namespace glreel::cli {
namespace {

struct Options {
  std::string output;
  std::vector<std::string> command;
};

void report(const std::filesystem::path& path) {
  const Trace trace(path);
  if (trace.damage()) throw Error(fmt::format("{} was not finished ({}); record it again", path.string(), *trace.damage()));
  const fb::IndexT& index = trace.index();
  const auto near = std::filesystem::proximate(path);
  tell(fmt::format("recorded {} and {} to {}", counted(index.frames, "frame"), counted(index.calls, "call"),
                   (near.string().starts_with("..") ? path : near).string()));
  if (index.unsupported.empty()) return;
  tell(fmt::format("pictures may differ on replay, since these could not be recorded: {}", unsupported_commands(index)));
}

int record(const Options& options) {
  const std::string& program = options.command[0];
  const bool is_named = !options.output.empty();
  const auto recording = capture::record_program(
      options.command, is_named ? options.output : std::filesystem::path(program).filename().string() + ".reel", is_named);
  if (recording.has_write_failed) return exit_status::unusable;
  if (recording.traces.empty()) {
    tell(fmt::format("{} made no OpenGL context, so there is no trace; check that it draws with OpenGL and is a "
                     "64-bit, dynamically linked program", program));
    return recording.exit_status != 0 ? recording.exit_status : exit_status::unusable;
  }
  for (const auto& path : recording.traces) report(path);
  return recording.exit_status;
}

}  // namespace

void add_record(CLI::App& app, Action& action) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("record", "Run a program and write its GL calls to a trace");
  command.add_option("-o,--output", options->output, "The trace; by default PROGRAM.reel, or a free name beside it")
      ->type_name("FILE");
  command.add_option("PROGRAM", options->command, "The program and its arguments, after --")->type_name("")->required();
  command.positionals_at_end();
  command.footer("Example:\n  glreel record -o gears.reel -- glxgears");
  command.callback([&action, options] { action = [options] { return record(*options); }; });
}

}  // namespace glreel::cli
