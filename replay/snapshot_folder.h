// Writes pictures as NNNNNN.png and NNNNNN.depth.png, on other threads, so that replay need not wait for it.
#pragma once

#include <deque>
#include <future>

#include "replay/playback.h"

namespace glreel::replay {

/// With its parents. Throws Error if that fails.
void make_folder(const std::filesystem::path& folder);

class SnapshotFolder {
 public:
  /// Makes the folder if need be.
  explicit SnapshotFolder(std::filesystem::path folder);

  void add(Picture picture);
  /// Waits for all files. This or a later add() throws Error if one could not be written.
  void finish() { wait_until_at_most(0); }

 private:
  void wait_until_at_most(std::size_t count);

  std::filesystem::path folder_;
  std::deque<std::future<void>> writing_;
};

}  // namespace glreel::replay
