// An open file. Failures throw Error, with the path in the message.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <span>

namespace glreel {

/// Words the error that errno has. `action` is a verb.
[[noreturn]] void throw_file_error(const char* action, const std::filesystem::path& path);

/// A path by which this process's children reach one of its descriptors, without inheriting it.
std::filesystem::path path_of_descriptor(int descriptor);

class File {
 public:
  File(std::filesystem::path path, int open_flags);
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] struct stat status() const;
  /// Differs once the file has been written to.
  [[nodiscard]] std::string stamp() const;
  /// A writer holds LOCK_EX until it is done.
  [[nodiscard]] bool try_lock(int kind) const;
  void unlock() const;
  /// False if the file ends too soon.
  [[nodiscard]] bool read(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
  void truncate(std::uint64_t size) const;

 private:
  [[noreturn]] void fail(const char* action) const { throw_file_error(action, path_); }

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace glreel
