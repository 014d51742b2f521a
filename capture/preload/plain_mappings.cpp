#include "capture/preload/plain_mappings.h"

#include <utility>

#include "capture/preload/changed_bytes.h"
#include "capture/preload/guards.h"
#include "schema/limits.h"

namespace glreel::capture {
namespace {

/// Less lies among the calls, where the compressor finds what has stayed the same.
bool is_worth_comparing(std::span<const std::byte> memory) { return memory.size() > limits::inline_bytes; }

/// After a mapping that has mostly changed. Some drivers map memory that is slow to read.
constexpr int mappings_until_next_try = 32;

}  // namespace

PlainMappings::Buffer PlainMappings::take(GLuint name) {
  const std::lock_guard lock(mutex_);
  const auto node = buffers_.extract(name);
  return node ? std::move(node.mapped()) : Buffer{};
}

void PlainMappings::put(GLuint name, Buffer buffer) {
  const std::lock_guard lock(mutex_);
  buffers_[name] = std::move(buffer);
  any_ = true;
}

void PlainMappings::forget(GLuint buffer) {
  const KeepErrno keep_errno;
  take(buffer);
}

void PlainMappings::note_mapped(driver::BufferRef buffer, std::int64_t offset, const driver::Mapping& mapping) {
  if ((mapping.access & (GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_INVALIDATE_RANGE_BIT)) != 0) {
    if (any()) forget(driver::name_of(buffer));
    return;
  }
  if ((mapping.access & (GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_PERSISTENT_BIT)) != 0) return;
  if (!is_worth_comparing(mapping.memory)) return;
  const KeepErrno keep_errno;
  const GLuint name = driver::name_of(buffer);
  Buffer known = take(name);
  const std::int64_t end = offset + std::ssize(mapping.memory);
  if (offset < known.stored_start || end > known.stored_end) {
    const bool adjoins = offset <= known.stored_end && end >= known.stored_start;
    known = {adjoins ? std::min(offset, known.stored_start) : offset, adjoins ? std::max(end, known.stored_end) : end};
  } else if (known.mappings_to_store_whole > 0) {
    --known.mappings_to_store_whole;
  } else {
    known.copy.assign(mapping.memory.begin(), mapping.memory.end());
  }
  put(name, std::move(known));
}

void PlainMappings::save(driver::BufferRef buffer, std::span<const std::byte> memory) {
  if (!any() || !is_worth_comparing(memory)) return record_mapped(buffer, 0, memory);
  const KeepErrno keep_errno;
  const GLuint name = driver::name_of(buffer);
  Buffer known = take(name);
  if (std::vector copy = std::exchange(known.copy, {}); copy.size() != memory.size()) {
    record_mapped(buffer, 0, memory);
  } else if (record_changes(buffer, 0, memory, copy) > memory.size() / 4 * 3) {
    known.mappings_to_store_whole = mappings_until_next_try;
  }
  put(name, std::move(known));
}

}  // namespace glreel::capture
