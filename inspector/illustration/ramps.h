// Colour maps. The lightness of each changes evenly, so that they read without colour vision too.
#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "driver/image.h"

namespace glreel::illustration {

using Ramp = std::array<std::array<float, 3>, 5>;

/// From light and near to dark and far.
inline constexpr Ramp depth_ramp = {{{250, 244, 200}, {132, 208, 150}, {52, 160, 164}, {54, 104, 160}, {70, 48, 120}}};
/// From dark and early, or few, to light and late, or many.
inline constexpr Ramp heat_ramp = {{{38, 30, 140}, {128, 40, 168}, {206, 76, 120}, {248, 150, 66}, {246, 240, 80}}};

inline driver::Rgba color_on(const Ramp& ramp, double fraction) {
  const float position =
      (fraction > 0 ? static_cast<float>(std::min(fraction, 1.0)) : 0) * static_cast<float>(ramp.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), ramp.size() - 2);
  const auto channel = [&](std::size_t index) {
    return static_cast<std::uint8_t>(
        glm::mix(ramp[below][index], ramp[below + 1][index], position - static_cast<float>(below)));
  };
  return {channel(0), channel(1), channel(2), 255};
}

}  // namespace glreel::illustration
