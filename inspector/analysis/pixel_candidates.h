// Which primitives may cover a pixel, by arithmetic. Only drawing them can tell for sure.
#pragma once

#include "inspector/analysis/positions.h"

namespace glreel::analysis {

struct Candidate {
  std::uint32_t instance = 0;
  std::uint64_t primitive = 0;
  /// Only if the pixel's centre is well inside a polygon, so that no rounding can put it outside.
  std::optional<glm::dvec4> clip;
  Polygon corners;
};

/// In drawing order, with those that the near, far and user planes cut away. `centre` is in window coordinates.
std::vector<Candidate> find_candidates(const Positions& positions, glm::dvec2 centre);

}  // namespace glreel::analysis
