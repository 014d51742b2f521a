#include "capture/preload/readable_mappings.h"

#include <cstring>

#include "capture/preload/guards.h"
#include "capture/preload/readable.h"
#include "driver/errors.h"

namespace glreel::capture {
namespace {

constexpr GLbitfield discarding = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
/// A larger shadow is given back after use.
constexpr std::size_t most_spare_bytes = 64 << 20;

bool is_write_only(GLbitfield bits) { return (bits & (GL_MAP_READ_BIT | GL_MAP_WRITE_BIT)) == GL_MAP_WRITE_BIT; }

/// The program's target may be one that GL refuses.
GLuint quiet_name_of(const driver::Features& features, driver::BufferRef buffer) {
  const driver::ErrorWatch watch(features);
  return driver::name_of(buffer);
}

auto range_mapper(const driver::Features& features) {
  return features.is_es_before(30) ? gl::MapBufferRangeEXT : gl::MapBufferRange;
}

/// Raises GL_INVALID_OPERATION, whatever is bound, and returns null.
void* fail_to_map(const driver::Features& features) {
  return range_mapper(features)(GL_ARRAY_BUFFER, 0, 1, GL_MAP_READ_BIT | discarding);
}

}  // namespace

void ReadableMappings::make_storage(const Features& features, BufferRef buffer, GLbitfield flags,
                                    const std::function<void(GLbitfield)>& make) {
  // Drivers put what is read back, or is the client's, into memory that the CPU caches.
  const GLbitfield placement = (flags & GL_MAP_PERSISTENT_BIT) != 0 ? GL_CLIENT_STORAGE_BIT : 0;
  const GLbitfield added = is_write_only(flags) ? (GL_MAP_READ_BIT | placement) & ~flags : 0;
  if (added == 0) return make(flags);
  driver::hold_error(features);
  make(flags | added);
  if (driver::hold_error(features)) return;
  const KeepErrno keep_errno;
  const GLuint name = driver::name_of(buffer);
  const std::lock_guard lock(mutex_);
  buffers_[name] = {added};
}

GLbitfield ReadableMappings::flags_added_to(GLuint buffer) {
  const std::lock_guard lock(mutex_);
  const auto found = buffers_.find(buffer);
  return found == buffers_.end() ? 0 : found->second.added_flags;
}

void* ReadableMappings::map_range(const Features& features, BufferRef buffer, GLsizeiptr length, GLbitfield access,
                                  const std::function<void*(GLbitfield)>& map) {
  const GLuint name = quiet_name_of(features, buffer);
  if ((access & GL_MAP_READ_BIT) != 0 && flags_added_to(name) != 0) return fail_to_map(features);
  if (!is_write_only(access)) return note_mapped(name, map(access), access, std::nullopt);
  if ((access & discarding) != 0 && (access & GL_MAP_PERSISTENT_BIT) == 0)
    return note_mapped(name, map(access), access, length);
  // GL refuses to combine those with reading.
  return note_mapped(name, map((access | GL_MAP_READ_BIT) & ~(discarding | GL_MAP_UNSYNCHRONIZED_BIT)), access,
                     std::nullopt);
}

void* ReadableMappings::map_whole(const Features& features, BufferRef buffer, GLenum access,
                                  const std::function<void*(GLenum)>& map) {
  const GLuint name = quiet_name_of(features, buffer);
  const bool reads = !features.is_es && (access == GL_READ_ONLY || access == GL_READ_WRITE);
  if (reads && flags_added_to(name) != 0) return fail_to_map(features);
  if (access != GL_WRITE_ONLY)
    return note_mapped(name, map(access), GL_MAP_READ_BIT | (access == GL_READ_WRITE ? GL_MAP_WRITE_BIT : 0),
                       std::nullopt);
  if (!features.is_es) return note_mapped(name, map(GL_READ_WRITE), GL_MAP_WRITE_BIT, std::nullopt);
  // glMapBufferOES has no way to read.
  const auto size = static_cast<GLsizeiptr>(
      name != 0 && features.has(Feature::map_buffer_range) ? driver::buffer_size(features, buffer) : 0);
  const auto map_range = range_mapper(features);
  return note_mapped(name,
                     size > 0 ? map_range(buffer.target, 0, size, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT) : map(access),
                     GL_MAP_WRITE_BIT, std::nullopt);
}

void* ReadableMappings::note_mapped(GLuint buffer, void* real, GLbitfield access,
                                    std::optional<std::size_t> shadowed_bytes) {
  if (!real) return nullptr;
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex_);
  Buffer& known = buffers_[buffer];
  known.real = known.shown = static_cast<std::byte*>(real);
  known.access = access;
  if (!shadowed_bytes) return real;
  // With room to be aligned as the driver's pointer is.
  const std::size_t size = *shadowed_bytes + page_bytes;
  // Zeros, so that no piece of the program's heap gets into the trace.
  known.shadow = spare_.size >= size ? std::exchange(spare_, {})
                                     : Shadow{{static_cast<std::byte*>(std::calloc(size, 1)), std::free}, size};
  if (std::byte* start = known.shadow.memory.get())
    known.shown =
        start + (reinterpret_cast<std::uintptr_t>(real) - reinterpret_cast<std::uintptr_t>(start)) % page_bytes;
  return known.shown;
}

driver::Mapping ReadableMappings::query(const Features& features, BufferRef buffer) {
  const driver::Mapping mapping = driver::query_mapping(features, buffer);
  if (mapping.memory.empty()) return mapping;
  const GLuint name = driver::name_of(buffer);
  const std::lock_guard lock(mutex_);
  const auto found = buffers_.find(name);
  if (found == buffers_.end() || found->second.real != mapping.memory.data()) return mapping;
  return {{found->second.shown, mapping.memory.size()}, found->second.access};
}

GLint64 ReadableMappings::correct(const Features& features, BufferRef buffer, GLenum pname, GLint64 answer) {
  if (pname != GL_BUFFER_ACCESS_FLAGS && pname != GL_BUFFER_ACCESS && pname != GL_BUFFER_STORAGE_FLAGS) return answer;
  if (pname == GL_BUFFER_STORAGE_FLAGS) return answer & ~GLint64{flags_added_to(driver::name_of(buffer))};
  const GLbitfield access = query(features, buffer).access;
  if (!is_write_only(access)) return answer;
  return pname == GL_BUFFER_ACCESS ? GL_WRITE_ONLY : access;
}

void ReadableMappings::write_through(BufferRef buffer, std::span<const std::byte> part) {
  const GLuint name = driver::name_of(buffer);
  std::unique_lock lock(mutex_);
  const auto found = buffers_.find(name);
  if (found == buffers_.end() || found->second.shown == found->second.real) return;
  std::byte* real = found->second.real + (part.data() - found->second.shown);
  lock.unlock();
  std::memcpy(real, part.data(), part.size());
}

void ReadableMappings::note_unmapped(BufferRef buffer) {
  const GLuint name = driver::name_of(buffer);
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex_);
  const auto found = buffers_.find(name);
  if (found == buffers_.end()) return;
  Shadow& shadow = found->second.shadow;
  if (shadow.memory && shadow.size > spare_.size && shadow.size <= most_spare_bytes) spare_ = std::move(shadow);
  found->second = {found->second.added_flags};
}

void ReadableMappings::forget(GLuint buffer) {
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex_);
  buffers_.erase(buffer);
}

}  // namespace glreel::capture
