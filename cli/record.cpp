#include <fmt/format.h>

#include "capture/launcher.h"
#include "cli/commands.h"

namespace glreel::cli {
namespace {

void report(const std::filesystem::path& path) {
  const Trace trace(path);
  if (trace.damage())
    throw Error(fmt::format("{} was not finished ({}); record it again", path.string(), *trace.damage()));
  const fb::IndexT& index = trace.index();
  const auto near = std::filesystem::proximate(path);
  tell(fmt::format("recorded {} and {} to {}", counted(index.frames, "frame"), counted(index.calls, "call"),
                   (near.string().starts_with("..") ? path : near).string()));
  if (index.unsupported.empty()) return;
  tell(
      fmt::format("pictures may differ on replay, since these could not be recorded: {}", unsupported_commands(index)));
}

}  // namespace

int run(const RecordOptions& options) {
  const std::string& program = options.command[0];
  const bool is_named = !options.output.empty();
  const auto recording = capture::record_program(
      options.command, is_named ? options.output : std::filesystem::path(program).filename().string() + ".reel",
      is_named);
  if (recording.has_write_failed) return exit_status::unusable;
  if (recording.traces.empty()) {
    tell(
        fmt::format("{} made no OpenGL context, so there is no trace; check that it draws with OpenGL and is a "
                    "64-bit, dynamically linked program",
                    program));
    return recording.exit_status != 0 ? recording.exit_status : exit_status::unusable;
  }
  for (const auto& path : recording.traces) report(path);
  return recording.exit_status;
}

}  // namespace glreel::cli
