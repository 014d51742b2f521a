// Buffers that stay mapped while GL uses them. No call announces a write to one, and protecting its pages would make
// the program's read(2) fail, so each is compared with a copy whenever GL might look.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "driver/buffers.h"

namespace glreel::capture {

void record_mapped(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> bytes);

/// Of one share group.
class PersistentMappings {
 public:
  [[nodiscard]] bool any() const { return any_.load(std::memory_order_relaxed); }
  void add(GLuint buffer, std::span<const std::byte> memory);
  void remove(GLuint buffer);
  /// Records what has changed since the last time.
  void save();

 private:
  struct Mapping {
    std::span<const std::byte> memory;
    std::vector<std::byte> recorded;
  };

  std::mutex mutex_;
  std::map<GLuint, Mapping> mappings_;
  std::atomic<bool> any_ = false;
};

}  // namespace glreel::capture
