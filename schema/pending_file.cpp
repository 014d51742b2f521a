#include "schema/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "schema/error.h"
#include "schema/file.h"

namespace glreel {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path>& inputs() {
  static std::vector<fs::path> all;
  return all;
}

}  // namespace

void protect_input(const fs::path& input) {
  if (std::error_code ignored; fs::is_regular_file(input, ignored)) inputs().push_back(input);
}

void check_output(const fs::path& output) {
  for (const fs::path& input : inputs()) {
    if (std::error_code ignored; fs::equivalent(input, output, ignored))
      throw Error(fmt::format("{} is the file that is read; name another to write", output.string()));
  }
}

PendingFile::PendingFile(const fs::path& output) : output_(output) {
  check_output(output);
  if (std::error_code ignored; fs::exists(output, ignored) && !fs::is_regular_file(output, ignored)) {
    kind_ = Kind::direct;
    descriptor_ = open(output.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    output_ = fs::weakly_canonical(fs::absolute(output));
    beside_ = fmt::format("{}.{}.part", output_.string(), getpid());
    descriptor_ = open(output_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0) kind_ = Kind::beside;
    if (descriptor_ < 0) descriptor_ = open(beside_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) throw_file_error("write", output);
  // A limit on the size of files is then an error like a full disk, and not the end of this process.
  std::signal(SIGXFSZ, SIG_IGN);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (kind_ == Kind::beside) unlink(beside_.c_str());
}

fs::path PendingFile::path() const { return kind_ == Kind::beside ? beside_ : path_of_descriptor(descriptor_); }

void PendingFile::append(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor_, bytes.data(), bytes.size()));
    if (written < 0) throw_file_error("write", output_);
    bytes = bytes.subspan(written);
  }
}

void PendingFile::sync() const {
  if (kind_ != Kind::direct && fdatasync(descriptor_) != 0) throw_file_error("write", output_);
}

void PendingFile::commit() const {
  if (kind_ == Kind::direct) return;
  if (struct stat old{}; stat(output_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  const auto link_as = [this](const fs::path& name) {
    return linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  // A link cannot replace a file.
  if (kind_ == Kind::nameless && link_as(output_)) return;
  if (kind_ == Kind::nameless && !link_as(beside_)) throw_file_error("write", output_);
  if (rename(beside_.c_str(), output_.c_str()) == 0) return;
  const int error = errno;
  unlink(beside_.c_str());
  errno = error;
  throw_file_error("write", output_);
}

void write_whole_file(const fs::path& output, std::span<const std::byte> bytes) {
  const PendingFile file(output);
  file.append(bytes);
  file.commit();
}

}  // namespace glreel
