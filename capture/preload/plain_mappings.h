// Buffers that are mapped, written and unmapped. Once the trace holds a range, it needs only what changes in it, which
// is found by comparing with a copy from the time of mapping. Until then the range may be undefined, and is stored
// whole.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "driver/buffers.h"

namespace glreel::capture {

/// Of one share group.
class PlainMappings {
 public:
  [[nodiscard]] bool any() const { return any_.load(std::memory_order_relaxed); }
  /// The offset is that of the memory in its buffer.
  void note_mapped(driver::BufferRef buffer, std::int64_t offset, const driver::Mapping& mapping);
  /// Just before the unmap.
  void save(driver::BufferRef buffer, std::span<const std::byte> memory);
  /// The buffer's contents may become undefined.
  void forget(GLuint buffer);

 private:
  struct Buffer {
    std::int64_t stored_start = 0;
    std::int64_t stored_end = 0;
    int mappings_to_store_whole = 0;
    std::vector<std::byte> copy;  // while it is mapped, unless it will be stored whole
  };

  /// Out of the table, so that no lock is held over the copying and comparing.
  Buffer take(GLuint name);
  void put(GLuint name, Buffer buffer);

  std::mutex mutex_;
  std::map<GLuint, Buffer> buffers_;
  std::atomic<bool> any_ = false;
};

}  // namespace glreel::capture
