// How a run of vertices falls into primitives, for every mode.
#pragma once

#include <cstdint>

#include "schema/gl_types.h"

namespace glreel::analysis {

/// Some vertices of a run, by position, and the mode in which they make what was asked for.
struct VertexChoice {
  GLenum mode = GL_POINTS;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool with_first_vertex = false;  // ahead of the others: the hub of a fan, the end of a loop

  [[nodiscard]] bool includes(std::uint32_t position) const {
    return position - first < count || (with_first_vertex && position == 0);
  }
};

struct Topology {
  GLenum mode = GL_POINTS;
  std::uint32_t patch_vertices = 3;

  [[nodiscard]] std::uint32_t primitives(std::uint32_t vertices) const;
  /// These two need `count` to be from 1 to primitives(vertices), and `index` to be below it.
  [[nodiscard]] VertexChoice first_primitives(std::uint32_t vertices, std::uint32_t count) const;
  [[nodiscard]] VertexChoice primitive(std::uint32_t vertices, std::uint32_t index) const;
};

}  // namespace glreel::analysis
