// Buffers that stay mapped while GL uses them. No call announces a write to one, and protecting its pages would make
// the program's read(2) fail, so the part that GL may look at is compared with a copy whenever it may.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <span>
#include <vector>

#include "driver/draw_vertices.h"

namespace glreel::capture {

inline constexpr driver::ByteRange whole_buffer{0, std::numeric_limits<std::int64_t>::max()};

/// Of one share group. The save functions record what has changed since the last time.
class PersistentMappings {
 public:
  [[nodiscard]] bool any() const { return bytes_.load(std::memory_order_relaxed) != 0; }
  /// Whether comparing them all takes longer than finding out what a draw reads.
  [[nodiscard]] bool are_large() const { return bytes_.load(std::memory_order_relaxed) > 64 << 10; }
  [[nodiscard]] bool has(GLuint buffer);

  /// The offset is that of the memory in its buffer.
  void add(GLuint buffer, std::int64_t offset, std::span<const std::byte> memory);
  void remove(GLuint buffer);
  /// From now on any draw may use all of the buffer, as through a buffer texture. It need not be mapped yet.
  void expose(GLuint buffer);

  void save_all();
  void save_exposed();
  /// The range counts from the start of the buffer, which need not be one of these.
  void save(GLuint buffer, driver::ByteRange range);

 private:
  struct Mapping {
    std::int64_t offset = 0;
    std::span<const std::byte> memory;
    std::mutex mutex;  // over the copy, so that threads which use different buffers do not meet
    std::vector<std::byte> recorded;
  };

  void save_part(GLuint buffer, driver::ByteRange range);

  std::shared_mutex mutex_;
  std::map<GLuint, Mapping> mappings_;
  std::set<GLuint> exposed_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace glreel::capture
