#include <fmt/format.h>

#include "capture/launcher.h"
#include "capture/spool.h"
#include "cli/commands.h"

namespace glreel::cli {
int run(const RecordOptions& options) {
  const std::string& program = options.command[0];
  if (options.has_checksums) setenv(spool::checksums_variable, "1", 1);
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
  for (const auto& path : recording.traces) report_recorded(path);
  return recording.exit_status;
}

}  // namespace glreel::cli
