#include "driver/buffers.h"

#include <cstring>

#include "driver/gl_api.h"

namespace glreel::driver {
namespace {

std::uint64_t parameter(const Features& features, BufferRef buffer, GLenum pname) {
  GLint64 wide = 0;
  GLint narrow = 0;
  if (buffer.target != GL_NONE) {
    features.since(32, 30) ? gl::GetBufferParameteri64v(buffer.target, pname, &wide)
                           : gl::GetBufferParameteriv(buffer.target, pname, &narrow);
  } else {
    features.since(45, 0) ? gl::GetNamedBufferParameteri64v(buffer.name, pname, &wide)
                          : gl::GetNamedBufferParameterivEXT(buffer.name, pname, &narrow);
  }
  return wide + narrow;
}

}  // namespace

Mapping query_mapping(const Features& features, BufferRef buffer) {
  void* pointer = nullptr;
  if (buffer.target != GL_NONE) {
    (features.since(15, 30) ? gl::GetBufferPointerv : gl::GetBufferPointervOES)(buffer.target, GL_BUFFER_MAP_POINTER,
                                                                                &pointer);
  } else {
    (features.since(45, 0) ? gl::GetNamedBufferPointerv : gl::GetNamedBufferPointervEXT)(
        buffer.name, GL_BUFFER_MAP_POINTER, &pointer);
  }
  if (!pointer) return {};
  auto* memory = static_cast<std::byte*>(pointer);
  if (!features.since(30, 30)) return {{memory, parameter(features, buffer, GL_BUFFER_SIZE)}, GL_MAP_WRITE_BIT};
  return {{memory, parameter(features, buffer, GL_BUFFER_MAP_LENGTH)},
          static_cast<GLbitfield>(parameter(features, buffer, GL_BUFFER_ACCESS_FLAGS))};
}

std::vector<std::byte> read_buffer(const Features& features, GLenum target, std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t buffer_size = parameter(features, {.target = target}, GL_BUFFER_SIZE);
  if (offset >= buffer_size || size == 0) return {};
  std::vector<std::byte> bytes(std::min(size, buffer_size - offset));
  const auto start = static_cast<GLintptr>(offset);
  if (!features.is_es) {
    gl::GetBufferSubData(target, start, std::ssize(bytes), bytes.data());
  } else if (const void* mapped = (features.version >= 30 ? gl::MapBufferRange : gl::MapBufferRangeEXT)(
                 target, start, std::ssize(bytes), GL_MAP_READ_BIT)) {
    std::memcpy(bytes.data(), mapped, bytes.size());
    (features.version >= 30 ? gl::UnmapBuffer : gl::UnmapBufferOES)(target);
  }
  return bytes;
}

}  // namespace glreel::driver
