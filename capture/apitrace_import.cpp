#include "capture/apitrace_import.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "capture/launcher.h"
#include "capture/reach.h"
#include "schema/pending_file.h"
#include "schema/trace.h"

namespace glreel::capture {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> player_command(const fs::path& input) {
  if (!find_program("apitrace"))
    throw Error("importing needs apitrace's player; install it (Debian: apt install apitrace)");
  std::vector<std::string> command = {"apitrace", "replay", "--benchmark", fs::absolute(input)};
  if (getenv("DISPLAY")) return command;
  if (!find_program("xvfb-run"))
    throw Error("apitrace's player needs a display; set DISPLAY, or install Xvfb (Debian: apt install xvfb xauth)");
  command.insert(command.begin(), {"xvfb-run", "-a", "-s", "-screen 0 3840x2160x24"});
  return command;
}

}  // namespace

void import_apitrace(const fs::path& input, const fs::path& output) {
  const File readable(input, O_RDONLY);
  const std::vector<std::string> player = player_command(input);
  const PendingFile pending(output);
  const Recording recording = record_program(player, pending.path(), true);
  if (recording.has_write_failed) throw Error(fmt::format("{} was not imported", input.string()));
  if (recording.exit_status != 0 || recording.traces.empty() || Trace(pending.path()).damage())
    throw Error(
        fmt::format("{} could not be played and recorded; check it with: apitrace replay FILE", input.string()));
  pending.sync();
  pending.commit();
}

}  // namespace glreel::capture
