#include "schema/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "schema/file.h"

namespace glreel {

namespace fs = std::filesystem;

PendingFile::PendingFile(const fs::path& output)
    : output_(fs::weakly_canonical(fs::absolute(output))),
      beside_(fmt::format("{}.{}.part", output_.string(), getpid())),
      descriptor_(open(output_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) {
    is_named_ = true;
    descriptor_ = open(beside_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) throw_file_error("write", output);
  // A limit on the size of files is then an error like a full disk, and not the end of this process.
  std::signal(SIGXFSZ, SIG_IGN);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (is_named_) unlink(beside_.c_str());
}

fs::path PendingFile::path() const { return is_named_ ? beside_ : path_of_descriptor(descriptor_); }

void PendingFile::commit() const {
  if (struct stat old{}; stat(output_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  // Some file systems tell only now that they are full.
  if (fdatasync(descriptor_) != 0) throw_file_error("write", output_);
  const auto link_as = [this](const fs::path& name) {
    return linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  // A link cannot replace a file.
  if (!is_named_ && link_as(output_)) return;
  if (!is_named_ && !link_as(beside_)) throw_file_error("write", output_);
  if (rename(beside_.c_str(), output_.c_str()) == 0) return;
  const int error = errno;
  unlink(beside_.c_str());
  errno = error;
  throw_file_error("write", output_);
}

}  // namespace glreel
