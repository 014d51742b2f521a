#include "capture/apitrace_import.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "capture/launcher.h"
#include "schema/error.h"
#include "schema/file.h"

namespace glreel::capture {
namespace {

namespace fs = std::filesystem;

bool is_installed(const char* program) {
  std::istringstream folders(getenv("PATH") ? getenv("PATH") : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((fs::path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::vector<std::string> player_command(const fs::path& input) {
  if (!is_installed("apitrace"))
    throw Error("importing needs apitrace's player; install it (Debian: apt install apitrace)");
  std::vector<std::string> command = {"apitrace", "replay", "--benchmark", fs::absolute(input)};
  if (getenv("DISPLAY")) return command;
  if (!is_installed("xvfb-run"))
    throw Error("apitrace's player needs a display; set DISPLAY, or install Xvfb (Debian: apt install xvfb xauth)");
  command.insert(command.begin(), {"xvfb-run", "-a", "-s", "-screen 0 3840x2160x24"});
  return command;
}

}  // namespace

void import_apitrace(const fs::path& input, const fs::path& output) {
  const File readable(input, O_RDONLY);
  std::error_code ignored;
  const Recording recording = record_program(player_command(input), output.string() + ".part", false);
  const bool is_whole = recording.exit_status == 0 && !recording.has_write_failed && !recording.traces.empty();
  if (is_whole) fs::rename(recording.traces[0], output);
  for (const fs::path& rest : recording.traces) fs::remove(rest, ignored);
  if (!is_whole)
    throw Error(
        fmt::format("{} could not be played and recorded; check it with: apitrace replay FILE", input.string()));
}

}  // namespace glreel::capture
