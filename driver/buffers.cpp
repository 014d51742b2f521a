#include "driver/buffers.h"

#include <cstring>

#include "driver/errors.h"
#include "driver/state_changes.h"

namespace glreel::driver {
namespace {

std::uint64_t parameter(const Features& features, GLenum target, GLenum pname) {
  GLint64 wide = 0;
  GLint narrow = 0;
  features.has(Feature::integer64_queries) ? gl::GetBufferParameteri64v(target, pname, &wide)
                                           : gl::GetBufferParameteriv(target, pname, &narrow);
  return wide + narrow;
}

Mapping mapping_at(const Features& features, GLenum target) {
  void* pointer = nullptr;
  (features.is_es_before(30) ? gl::GetBufferPointervOES : gl::GetBufferPointerv)(target, GL_BUFFER_MAP_POINTER,
                                                                                 &pointer);
  if (!pointer) return {};
  auto* memory = static_cast<std::byte*>(pointer);
  const bool has_ranges = features.has(Feature::map_buffer_range);
  const std::size_t size = parameter(features, target, has_ranges ? GL_BUFFER_MAP_LENGTH : GL_BUFFER_SIZE);
  const GLbitfield access = has_ranges ? parameter(features, target, GL_BUFFER_ACCESS_FLAGS) : GL_MAP_WRITE_BIT;
  return {{memory, size}, access};
}

}  // namespace

GLuint name_of(BufferRef buffer) {
  switch (buffer.target) {
    case GL_NONE: return buffer.name;
    case GL_ARRAY_BUFFER: return get_integer(GL_ARRAY_BUFFER_BINDING);
    case GL_ELEMENT_ARRAY_BUFFER: return get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING);
    case GL_PIXEL_PACK_BUFFER: return get_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    case GL_PIXEL_UNPACK_BUFFER: return get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    case GL_UNIFORM_BUFFER: return get_integer(GL_UNIFORM_BUFFER_BINDING);
    case GL_TRANSFORM_FEEDBACK_BUFFER: return get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    case GL_DRAW_INDIRECT_BUFFER: return get_integer(GL_DRAW_INDIRECT_BUFFER_BINDING);
    case GL_DISPATCH_INDIRECT_BUFFER: return get_integer(GL_DISPATCH_INDIRECT_BUFFER_BINDING);
    case GL_ATOMIC_COUNTER_BUFFER: return get_integer(GL_ATOMIC_COUNTER_BUFFER_BINDING);
    case GL_SHADER_STORAGE_BUFFER: return get_integer(GL_SHADER_STORAGE_BUFFER_BINDING);
    case GL_QUERY_BUFFER: return get_integer(GL_QUERY_BUFFER_BINDING);
    case GL_PARAMETER_BUFFER: return get_integer(GL_PARAMETER_BUFFER_BINDING);
    // These are their own bindings.
    case GL_COPY_READ_BUFFER:
    case GL_COPY_WRITE_BUFFER:
    case GL_TEXTURE_BUFFER: return get_integer(buffer.target);
    default: return 0;
  }
}

std::uint64_t buffer_size(const Features& features, BufferRef buffer) {
  if (buffer.target != GL_NONE) return parameter(features, buffer.target, GL_BUFFER_SIZE);
  if (!gl::IsBuffer(buffer.name)) return 0;
  StateChanges changes;
  changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, buffer.name);
  return parameter(features, GL_ARRAY_BUFFER, GL_BUFFER_SIZE);
}

Mapping query_mapping(const Features& features, BufferRef buffer) {
  const ErrorWatch watch(features);
  if (buffer.target != GL_NONE) return mapping_at(features, buffer.target);
  if (!gl::IsBuffer(buffer.name)) return {};
  StateChanges changes;
  changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, buffer.name);
  return mapping_at(features, GL_ARRAY_BUFFER);
}

std::vector<std::byte> read_buffer(const Features& features, GLenum target, std::uint64_t offset, std::uint64_t size) {
  const ErrorWatch watch(features);
  const std::uint64_t whole = buffer_size(features, {.target = target});
  if (offset >= whole || size == 0) return {};
  std::vector<std::byte> bytes(std::min(size, whole - offset));
  const auto start = static_cast<GLintptr>(offset);
  if (!features.is_es) {
    gl::GetBufferSubData(target, start, std::ssize(bytes), bytes.data());
  } else if (const void* mapped = (features.version >= 30 ? gl::MapBufferRange : gl::MapBufferRangeEXT)(
                 target, start, std::ssize(bytes), GL_MAP_READ_BIT)) {
    std::memcpy(bytes.data(), mapped, bytes.size());
    (features.version >= 30 ? gl::UnmapBuffer : gl::UnmapBufferOES)(target);
  } else {
    return {};
  }
  return bytes;
}

std::vector<std::byte> read_named_buffer(const Features& features, GLuint buffer, std::uint64_t offset,
                                         std::uint64_t size) {
  StateChanges changes;
  changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, buffer);
  return read_buffer(features, GL_ARRAY_BUFFER, offset, size);
}

}  // namespace glreel::driver
