// The contents of buffer objects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "driver/features.h"

namespace glreel::driver {

/// The buffer that is bound to `target`, or without a target the one called `name`.
struct BufferRef {
  GLenum target = GL_NONE;
  GLuint name = 0;
};

struct Mapping {
  std::span<std::byte> memory;  // empty if the buffer is not mapped
  GLbitfield access = 0;
};

/// Only for a target that the context knows.
GLuint name_of(BufferRef buffer);
std::uint64_t buffer_size(const Features& features, BufferRef buffer);
Mapping query_mapping(const Features& features, BufferRef buffer);
/// As much of the range as the buffer at `target` has.
std::vector<std::byte> read_buffer(const Features& features, GLenum target, std::uint64_t offset, std::uint64_t size);

/// Likewise for a buffer that need not be bound.
std::vector<std::byte> read_named_buffer(const Features& features, GLuint buffer, std::uint64_t offset,
                                         std::uint64_t size);

}  // namespace glreel::driver
