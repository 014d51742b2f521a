#include "inspector/session/source_file.h"

#include <fstream>

#include "schema/call_printer.h"

namespace glreel::session {

namespace fs = std::filesystem;

SourceFile read_source(const fs::path& recorded, const fs::path& trace) {
  constexpr std::uintmax_t most_bytes = 16 << 20;
  std::error_code ignored;
  SourceFile source{fs::exists(recorded, ignored) ? recorded : trace.parent_path() / recorded.filename()};
  const std::string name = escaped(recorded.string());
  if (!fs::exists(source.path, ignored)) {
    source.remark = name + " is not on this machine. Put a copy beside the trace to see it here.";
    return source;
  }
  // What /proc holds has no size, and may never end.
  const std::uintmax_t size = fs::is_regular_file(source.path, ignored) ? fs::file_size(source.path, ignored) : 0;
  std::ifstream file;
  if (size > 0 && size <= most_bytes) file.open(source.path);
  if (!file.is_open()) {
    source.remark = name + " is no ordinary source file that can be read.";
    return source;
  }
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (source.lines.empty() && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    source.lines.push_back(std::move(line));
  }
  if (fs::last_write_time(source.path, ignored) > fs::last_write_time(trace, ignored))
    source.remark = "The file is newer than the trace, so its lines may have moved.";
  return source;
}

}  // namespace glreel::session
