// Chooses the file that a recording goes to, without ever destroying another.
#pragma once

#include <string>

#include "schema/file.h"

namespace glreel::capture {

/// Opens and locks `path` if it is new or empty, or if its File::stamp is `replaceable`. Otherwise takes the first such
/// name beside it: x.1.reel, x.2.reel and so on. Changes no file's content.
File claim_trace_file(const std::filesystem::path& path, const std::string& replaceable);

/// Throws Error if something other than an ordinary file is at the path.
void check_ordinary_file(const std::filesystem::path& path);

}  // namespace glreel::capture
