#include "capture/trace_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "schema/error.h"

namespace glreel::capture {

File claim_trace_file(const std::filesystem::path& path, const std::string& replaceable) {
  for (unsigned attempt = 0;; ++attempt) {
    std::filesystem::path name = path;
    if (attempt > 0) name.replace_extension(fmt::format(".{}{}", attempt, path.extension().string()));
    // A trace that is in the way need not be writable.
    std::error_code is_missing;
    if (std::filesystem::file_size(name, is_missing) > 0 && !is_missing && (attempt > 0 || replaceable.empty()))
      continue;
    File file(name, O_WRONLY | O_CREAT);
    if (file.try_lock(LOCK_EX) && (file.status().st_size == 0 || file.stamp() == replaceable)) return file;
  }
}

void check_ordinary_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
    throw Error(fmt::format("cannot write {}: it is not an ordinary file; name a file with -o", path.string()));
  }
}

}  // namespace glreel::capture
