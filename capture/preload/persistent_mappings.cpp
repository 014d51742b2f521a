#include "capture/preload/persistent_mappings.h"

#include "capture/preload/changed_bytes.h"
#include "capture/preload/guards.h"

namespace glreel::capture {

bool PersistentMappings::has(GLuint buffer) {
  const std::shared_lock lock(mutex_);
  return mappings_.contains(buffer);
}

void PersistentMappings::add(GLuint buffer, std::int64_t offset, std::span<const std::byte> memory) {
  const KeepErrno keep_errno;
  // All of it at first: what is undefined here may be something else on replay.
  std::vector recorded(memory.begin(), memory.end());
  record_mapped({.name = buffer}, 0, recorded);
  const std::lock_guard lock(mutex_);
  Mapping& mapping = mappings_[buffer];
  bytes_ += memory.size() - mapping.memory.size();
  mapping.offset = offset;
  mapping.memory = memory;
  mapping.recorded = std::move(recorded);
}

void PersistentMappings::remove(GLuint buffer) {
  const std::lock_guard lock(mutex_);
  if (const auto gone = mappings_.extract(buffer)) bytes_ -= gone.mapped().memory.size();
}

void PersistentMappings::expose(GLuint buffer) {
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex_);
  exposed_.insert(buffer);
}

void PersistentMappings::save_all() {
  const std::shared_lock lock(mutex_);
  for (const auto& entry : mappings_) save_part(entry.first, whole_buffer);
}

void PersistentMappings::save_exposed() {
  const std::shared_lock lock(mutex_);
  if (exposed_.empty()) return;
  for (const auto& entry : mappings_) {
    if (exposed_.contains(entry.first)) save_part(entry.first, whole_buffer);
  }
}

void PersistentMappings::save(GLuint buffer, driver::ByteRange range) {
  if (buffer == 0 || range.offset < 0 || range.size <= 0) return;
  const std::shared_lock lock(mutex_);
  save_part(buffer, range);
}

void PersistentMappings::save_part(GLuint buffer, driver::ByteRange range) {
  const auto found = mappings_.find(buffer);
  if (found == mappings_.end()) return;
  Mapping& mapping = found->second;
  const std::int64_t start = std::max<std::int64_t>(range.offset - mapping.offset, 0);
  const std::int64_t before_mapping = std::max<std::int64_t>(mapping.offset - range.offset, 0);
  const std::int64_t size = std::min(range.size - before_mapping, std::ssize(mapping.memory) - start);
  if (size <= 0) return;
  const std::lock_guard lock(mapping.mutex);
  record_changes({.name = buffer}, start, mapping.memory.subspan(start, size),
                 std::span(mapping.recorded).subspan(start, size));
}

}  // namespace glreel::capture
