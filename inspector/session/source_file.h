// The program's source, as it is on this machine now.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace glreel::session {

struct SourceFile {
  std::filesystem::path path;
  std::vector<std::string> lines;
  std::string remark;  // why there are none, or why they may not fit the trace
};

/// The path comes from a trace, so only an ordinary file of a sane size is read. One that is not where the program was
/// built is looked for beside the trace.
SourceFile read_source(const std::filesystem::path& recorded, const std::filesystem::path& trace);

}  // namespace glreel::session
