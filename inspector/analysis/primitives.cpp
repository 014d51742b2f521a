#include "inspector/analysis/primitives.h"

#include <algorithm>

namespace glreel::analysis {
namespace {

struct Pattern {
  std::uint32_t size;  // vertices of one primitive; 0 for an invalid mode
  std::uint32_t step;  // from one primitive to the next
};

Pattern pattern_of(const Topology& topology, std::uint32_t vertices) {
  switch (topology.mode) {
    case GL_POINTS: return {1, 1};
    case GL_LINES: return {2, 2};
    case GL_LINE_STRIP:
    case GL_LINE_LOOP: return {2, 1};
    case GL_TRIANGLES: return {3, 3};
    case GL_TRIANGLE_STRIP:
    case GL_TRIANGLE_FAN: return {3, 1};
    case GL_QUADS:
    case GL_LINES_ADJACENCY: return {4, 4};
    case GL_QUAD_STRIP: return {4, 2};
    case GL_POLYGON: return {std::max(vertices, 3U), 1};
    case GL_LINE_STRIP_ADJACENCY: return {4, 1};
    case GL_TRIANGLES_ADJACENCY: return {6, 6};
    case GL_TRIANGLE_STRIP_ADJACENCY: return {6, 2};
    case GL_PATCHES: return {topology.patch_vertices, topology.patch_vertices};
    default: return {0, 0};
  }
}

}  // namespace

std::vector<std::uint32_t> VertexChoice::positions() const {
  std::vector<std::uint32_t> all;
  if (starts_at_hub) all.push_back(0);
  for (std::uint32_t offset = 0; offset < count; ++offset) all.push_back(first + offset);
  if (closes_loop) all.push_back(0);
  return all;
}

std::uint32_t Topology::primitives(std::uint32_t vertices) const {
  const auto [size, step] = pattern_of(*this, vertices);
  if (size == 0 || vertices < size) return 0;
  return (vertices - size) / step + (mode == GL_LINE_LOOP ? 2 : 1);
}

VertexChoice Topology::first_primitives(std::uint32_t vertices, std::uint32_t count) const {
  if (count == primitives(vertices)) return {mode, 0, vertices};
  const auto [size, step] = pattern_of(*this, vertices);
  return {mode == GL_LINE_LOOP ? GL_LINE_STRIP : mode, 0, size + (count - 1) * step};
}

VertexChoice Topology::primitive(std::uint32_t vertices, std::uint32_t index) const {
  if (mode == GL_TRIANGLE_FAN) return {mode, index + 1, 2, true};
  if (mode == GL_LINE_LOOP)
    return index + 1 == vertices ? VertexChoice{GL_LINES, index, 1, false, true} : VertexChoice{GL_LINES, index, 2};
  const auto [size, step] = pattern_of(*this, vertices);
  return {mode, index * step, size};
}

}  // namespace glreel::analysis
