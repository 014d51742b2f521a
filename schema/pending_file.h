// The one way in which commands write files: never over an input, and only whole.
#pragma once

#include <filesystem>
#include <span>

namespace glreel {

/// From now on no output may replace the file, under any of its names. Call it before there are threads.
void protect_input(const std::filesystem::path& input);
/// Throws Error if the output is such a file.
void check_output(const std::filesystem::path& output);

/// A file that takes its place only once it is whole. It has no name until then, so not even a kill leaves anything
/// behind. On a file system that cannot do that, it is OUTPUT.PID.part. A pipe or a device is written directly.
/// Failures throw Error.
class PendingFile {
 public:
  /// If `output` is a symbolic link, the file that it leads to is meant.
  explicit PendingFile(const std::filesystem::path& output);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// By which this process and its children open it.
  [[nodiscard]] std::filesystem::path path() const;
  void append(std::span<const std::byte> bytes) const;
  /// Waits for the disk. Some file systems tell only then that they are full.
  void sync() const;
  /// Replaces the output in one step, and keeps its permissions.
  void commit() const;

 private:
  enum class Kind : std::uint8_t { nameless, beside, direct };

  std::filesystem::path output_;
  std::filesystem::path beside_;
  int descriptor_ = -1;
  Kind kind_ = Kind::nameless;
};

void write_whole_file(const std::filesystem::path& output, std::span<const std::byte> bytes);

}  // namespace glreel
