#include "inspector/analysis/primitives.h"

#include <algorithm>
#include <numeric>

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

VertexChoice Topology::choose(std::uint32_t vertices, std::uint32_t first, std::uint32_t count) const {
  if (first == 0 && count == primitives(vertices)) return {mode, 0, vertices};
  if (mode == GL_TRIANGLE_FAN) return {mode, first + 1, count + 1, true};
  if (mode == GL_LINE_LOOP) {
    const bool closes = first + count == vertices;
    return {GL_LINE_STRIP, first, closes ? count : count + 1, false, closes};
  }
  const auto [size, step] = pattern_of(*this, vertices);
  return {mode, first * step, size + (count - 1) * step};
}

void Topology::corners(std::uint32_t vertices, std::uint32_t index, std::vector<std::uint32_t>& positions) const {
  const auto [size, step] = pattern_of(*this, vertices);
  const std::uint32_t first = index * step;
  const std::uint32_t odd = index % 2;
  switch (mode) {
    case GL_LINE_LOOP: positions = {first, (first + 1) % vertices}; break;
    case GL_TRIANGLE_STRIP: positions = {first + odd, first + 1 - odd, first + 2}; break;
    case GL_TRIANGLE_FAN: positions = {0, first + 1, first + 2}; break;
    case GL_QUAD_STRIP: positions = {first, first + 1, first + 3, first + 2}; break;
    case GL_LINES_ADJACENCY:
    case GL_LINE_STRIP_ADJACENCY: positions = {first + 1, first + 2}; break;
    case GL_TRIANGLES_ADJACENCY: positions = {first, first + 2, first + 4}; break;
    case GL_TRIANGLE_STRIP_ADJACENCY: positions = {first + 2 * odd, first + 2 - 2 * odd, first + 4}; break;
    default: positions.resize(size); std::iota(positions.begin(), positions.end(), first);
  }
}

std::uint32_t Topology::left_over(std::uint32_t vertices) const {
  const auto [size, step] = pattern_of(*this, vertices);
  return size == 0 || vertices < size ? vertices : (vertices - size) % step;
}

}  // namespace glreel::analysis
