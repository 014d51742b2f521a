// A file that takes its place only once it is whole.
#pragma once

#include <filesystem>

namespace glreel {

/// It has no name until then, so not even a kill leaves anything behind. On a file system that cannot do that, it is
/// OUTPUT.PID.part. Failures throw Error.
class PendingFile {
 public:
  /// If `output` is a symbolic link, the file that it leads to is meant.
  explicit PendingFile(const std::filesystem::path& output);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// By which this process and its children open it.
  [[nodiscard]] std::filesystem::path path() const;
  /// Replaces the output in one step, and keeps its permissions.
  void commit() const;

 private:
  std::filesystem::path output_;
  std::filesystem::path beside_;
  int descriptor_;
  bool is_named_ = false;
};

}  // namespace glreel
