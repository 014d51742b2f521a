// Which elements of the vertex arrays a draw reads, under the current element buffer and restart state.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "driver/array_state.h"

namespace glreel::driver {

/// Both ends are included.
struct ElementRange {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  std::int64_t last = std::numeric_limits<std::int64_t>::min();

  [[nodiscard]] bool empty() const { return last < first; }
  void include(std::int64_t element) {
    first = std::min(first, element);
    last = std::max(last, element);
  }
};

/// Vertices that make primitives together: one part of a multi-draw, or what lies between two restart indices.
struct VertexRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::vector<std::uint32_t> indices;  // with the base vertex added; empty if the vertices count up from `first`

  [[nodiscard]] std::uint32_t element(std::uint32_t position) const {
    return indices.empty() ? first + position : indices[position];
  }
  [[nodiscard]] std::vector<std::uint32_t> elements(std::vector<std::uint32_t> positions) const {
    for (std::uint32_t& position : positions) position = element(position);
    return positions;
  }
};

/// From an array's pointer.
struct ByteRange {
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

ElementRange vertex_range(const Features& features, const ArrayDraw& draw);
std::vector<VertexRun> vertex_runs(const Features& features, const ArrayDraw& draw);
/// Calls `visit` with each of the draws that the commands stand for.
void visit_indirect(const Features& features, const IndirectDraw& draw,
                    const std::function<void(const ArrayDraw&)>& visit);
ByteRange bytes_read(const ArrayState& array, ElementRange vertices, GLsizei instances, GLuint base_instance);

}  // namespace glreel::driver
