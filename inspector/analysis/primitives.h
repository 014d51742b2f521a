// How a run of vertices falls into primitives, for every mode.
#pragma once

#include <cstdint>
#include <vector>

#include "schema/gl_types.h"

namespace glreel::analysis {

/// Some vertices of a run, by position, and the mode in which they make what was asked for.
struct VertexChoice {
  GLenum mode = GL_POINTS;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool starts_at_hub = false;  // the run's first vertex comes before the others, as in a fan
  bool closes_loop = false;    // it comes after them

  [[nodiscard]] bool includes(std::uint32_t position) const {
    return position - first < count || (position == 0 && (starts_at_hub || closes_loop));
  }
  /// In order.
  [[nodiscard]] std::vector<std::uint32_t> positions() const;
};

struct Topology {
  GLenum mode = GL_POINTS;
  std::uint32_t patch_vertices = 3;

  [[nodiscard]] std::uint32_t primitives(std::uint32_t vertices) const;
  /// The primitives have to exist.
  [[nodiscard]] VertexChoice choose(std::uint32_t vertices, std::uint32_t first, std::uint32_t count = 1) const;
  /// The positions of a primitive's corners, in the order that decides its facing, and without adjacent vertices.
  void corners(std::uint32_t vertices, std::uint32_t index, std::vector<std::uint32_t>& positions) const;
  /// Those at the end of a run that belong to no primitive.
  [[nodiscard]] std::uint32_t left_over(std::uint32_t vertices) const;
};

}  // namespace glreel::analysis
