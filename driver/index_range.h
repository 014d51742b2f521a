// The lowest and the highest of a list of indices.
#pragma once

#include <span>

#include "driver/draw_vertices.h"

namespace glreel::driver {

inline constexpr std::int64_t no_restart = -1;

/// The restart index does not count.
ElementRange index_range(std::span<const GLubyte> indices, std::int64_t restart);
ElementRange index_range(std::span<const GLushort> indices, std::int64_t restart);
ElementRange index_range(std::span<const GLuint> indices, std::int64_t restart);

/// Where a draw's indices are, and how they are read.
struct IndexState {
  bool is_in_buffer = false;
  std::int64_t restart = no_restart;
};

std::int64_t restart_index(const Features& features, GLenum type);
/// As vertex_range, for a caller that knows the state already.
ElementRange vertex_range(const Features& features, const ArrayDraw& draw, const IndexState& state);

}  // namespace glreel::driver
