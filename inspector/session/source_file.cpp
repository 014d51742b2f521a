#include "inspector/session/source_file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <sstream>

#include "schema/call_printer.h"
#include "schema/error.h"
#include "schema/file.h"

namespace glreel::session {
namespace {

namespace fs = std::filesystem;

/// The kernel's files call themselves regular, but to read one may wait for ever, or touch a device.
bool is_ordinary(const fs::path& path) {
  std::error_code ignored;
  struct statfs system {};
  return fs::is_regular_file(path, ignored) && statfs(path.c_str(), &system) == 0 &&
         system.f_type != PROC_SUPER_MAGIC && system.f_type != SYSFS_MAGIC && fs::file_size(path, ignored) > 0;
}

/// Empty for anything but an ordinary text of a sane size.
std::string read_text(const fs::path& path) try {
  constexpr off_t most_bytes = 16 << 20;
  constexpr std::ptrdiff_t most_lines = 1 << 20;
  // Before it is opened, which a device would notice. File does not wait if a pipe has taken its place since.
  if (!is_ordinary(path)) return {};
  const File file(path, O_RDONLY | O_NOCTTY);
  const off_t size = file.status().st_size;
  if (size > most_bytes) return {};
  std::string text(size, '\0');
  const bool is_text = file.read(0, std::as_writable_bytes(std::span(text))) && text.find('\0') == std::string::npos &&
                       std::ranges::count(text, '\n') <= most_lines;
  return is_text ? text : "";
} catch (const Error&) {
  return {};
}

std::vector<std::string> lines_of(const std::string& text) {
  // Dear ImGui reserves vertices for every letter of a line, seen or not.
  constexpr std::size_t longest = 2000;
  std::vector<std::string> lines;
  std::istringstream stream(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line.size() > longest ? line.substr(0, longest) + "…" : line);
  }
  return lines;
}

}  // namespace

SourceFile read_source(const fs::path& recorded, const fs::path& trace) {
  std::error_code ignored;
  SourceFile source{fs::exists(recorded, ignored) ? recorded : trace.parent_path() / recorded.filename()};
  source.lines = lines_of(read_text(source.path));
  if (!fs::exists(source.path, ignored)) {
    source.remark = escaped(recorded.string()) + " is not on this machine. Put a copy beside the trace to see it here.";
  } else if (source.lines.empty()) {
    source.remark = escaped(source.path.string()) + " is no ordinary source file that can be read.";
  } else if (fs::last_write_time(source.path, ignored) > fs::last_write_time(trace, ignored)) {
    source.remark = "The file is newer than the trace, so its lines may have moved.";
  }
  return source;
}

}  // namespace glreel::session
