#include "inspector/analysis/pixel_candidates.h"

#include <glm/geometric.hpp>

namespace glreel::analysis {
namespace {

double cross(glm::dvec2 first, glm::dvec2 second) { return first.x * second.y - first.y * second.x; }

double distance_to_segment(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const double squared = glm::dot(to - from, to - from);
  const double along = squared > 0 ? std::clamp(glm::dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
  return glm::distance(point, from + along * (to - from));
}

/// Nothing if the primitive stays clear of the pixel.
std::optional<Candidate> examine(const RasterState& raster, const Polygon& corners, glm::dvec2 centre) {
  const Polygon kept = raster.clipped(corners, corners.size() > 2 ? plane::sides : 0);
  std::vector<glm::dvec2> window;
  for (const glm::dvec4 corner : kept) window.emplace_back(raster.to_window(corner));
  double to_edge = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < window.size(); ++index)
    to_edge = std::min(to_edge, distance_to_segment(centre, window[index], window[(index + 1) % window.size()]));
  bool is_inside = false;
  Candidate candidate;
  // A driver may split a polygon from another corner, which matters if it is not convex.
  for (std::size_t hub = 0; hub < std::min<std::size_t>(window.size(), 2) && window.size() > 2 + hub; ++hub) {
    for (std::size_t step = 1; step + 1 < window.size(); ++step) {
      const std::array at = {hub, (hub + step) % window.size(), (hub + step + 1) % window.size()};
      const auto area = [&](int from, int to) {
        return cross(window[at.at(from)] - centre, window[at.at(to)] - centre);
      };
      glm::dvec3 weights(area(1, 2), area(2, 0), area(0, 1));
      weights /= weights.x + weights.y + weights.z;
      if (!(std::min({weights.x, weights.y, weights.z}) >= -1e-3)) continue;
      is_inside = true;
      if (hub > 0 || to_edge < 0.02 || std::min({weights.x, weights.y, weights.z}) < -1e-9) continue;
      candidate.clip = glm::dvec4(0);
      for (int corner = 0; corner < 3; ++corner)
        *candidate.clip += weights[corner] * kept[at.at(corner)] / kept[at.at(corner)].w;
    }
  }
  return is_inside || to_edge <= raster.spill_of(corners.size()) ? std::optional(candidate) : std::nullopt;
}

/// For each position, a bit for each side of the square around `ndc` that it lies beyond.
std::vector<std::uint8_t> sides_beyond(const Positions& positions, glm::dvec2 ndc, glm::dvec2 margin) {
  std::vector<std::uint8_t> sides;
  for (const glm::dvec4 at : positions.clip) {
    const glm::dvec2 offset = glm::dvec2(at) - ndc * at.w;
    const glm::dvec2 room = margin * at.w;
    sides.push_back((offset.x < -room.x ? 1 : 0) | (offset.x > room.x ? 2 : 0) | (offset.y < -room.y ? 4 : 0) |
                    (offset.y > room.y ? 8 : 0));
  }
  return sides;
}

}  // namespace

std::vector<Candidate> find_candidates(const Positions& positions, glm::dvec2 centre) {
  const RasterState& raster = positions.raster;
  const glm::dvec2 middle = raster.to_window({0, 0, 0, 1});
  const glm::dvec2 unit = glm::dvec2(raster.to_window({1, 1, 0, 1})) - middle;
  const glm::dvec2 ndc = (centre - middle) / unit;
  std::vector<Candidate> candidates;
  std::vector<std::uint8_t> sides;
  positions.for_each_primitive([&](const Positions::Primitive& primitive) {
    // First the planes of a thin pyramid around the pixel, which most primitives lie wholly beyond one of.
    if (sides.empty()) sides = sides_beyond(positions, ndc, raster.spill_of(primitive.corners.size()) / glm::abs(unit));
    unsigned all = ~0U;
    for (const std::uint32_t corner : primitive.corners) all &= sides[corner];
    auto candidate = all == 0 ? examine(raster, positions.polygon(primitive), centre) : std::nullopt;
    if (candidate)
      candidates.push_back({primitive.instance, primitive.number, candidate->clip, positions.polygon(primitive)});
  });
  return candidates;
}

}  // namespace glreel::analysis
