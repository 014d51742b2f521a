#include "schema/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "schema/error.h"

namespace glreel {

File::File(std::filesystem::path path, int open_flags)
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    : path_(std::move(path)), descriptor_(open(path_.c_str(), open_flags | O_CLOEXEC | O_NONBLOCK, 0666)) {
  if (descriptor_ < 0) fail((open_flags & O_ACCMODE) == O_RDONLY ? "open" : "write");
}

File::File(File&& other) noexcept : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

struct stat File::status() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("examine");
  return status;
}

std::string File::stamp() const {
  const struct stat now = status();
  return fmt::format("{}:{}:{}.{}", now.st_ino, now.st_size, now.st_mtim.tv_sec, now.st_mtim.tv_nsec);
}

bool File::try_lock(int kind) const { return flock(descriptor_, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void File::unlock() const { flock(descriptor_, LOCK_UN); }

bool File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (offset > std::uint64_t{1} << 62) return false;
  const ssize_t done = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (done < 0) fail("read");
  return static_cast<std::size_t>(done) == bytes.size();
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done <= 0) fail("write");
    offset += done;
    bytes = bytes.subspan(done);
  }
}

void File::truncate(std::uint64_t size) const {
  if (S_ISREG(status().st_mode) && ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void throw_file_error(const char* action, const std::filesystem::path& path) {
  const int code = errno;
  const bool is_full = code == ENOSPC || code == EDQUOT || code == EFBIG;
  // The path of a descriptor would tell the user nothing.
  std::error_code is_no_link;
  const auto folder = std::filesystem::read_symlink(path, is_no_link).parent_path();
  const bool is_descriptor = !is_no_link && path.string().starts_with("/proc/");
  throw Error(fmt::format("cannot {} {}: {}; {}", action,
                          is_descriptor ? "a new file in " + folder.string() : path.string(),
                          std::generic_category().message(code),
                          is_full ? "make room, or choose another place" : "check the path and its permissions"));
}

std::filesystem::path path_of_descriptor(int descriptor) { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor); }

}  // namespace glreel
