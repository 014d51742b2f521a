// Pixels at which the two nearest surfaces are closer in depth than the buffer and the rasteriser can tell apart.
#pragma once

#include "inspector/diagnosis/suspicion.h"

namespace glreel::diagnosis {

struct Collision {
  const Layer* earlier = nullptr;
  const Layer* later = nullptr;
  /// Whether they are apart by more than the rounding of their vertices, and a finer buffer would show it.
  bool are_separate = false;
};

/// Calls `visit` for each, among opaque surfaces that are tested against each other.
void find_collisions(const Case& known,
                     const std::function<void(const LayerImage&, std::size_t pixel, const Collision&)>& visit);

}  // namespace glreel::diagnosis
