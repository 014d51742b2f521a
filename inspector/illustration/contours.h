// Primitives as lines and areas of a picture, by arithmetic.
#pragma once

#include "inspector/analysis/step_probe.h"

namespace glreel::illustration {

/// Its edges, enlarged by `scale`.
template <typename Pixel>
void draw_contour(driver::Image<Pixel>& image, const analysis::Contour& contour, float scale, Pixel value) {
  for (std::size_t index = 0; index < contour.size(); ++index) {
    const glm::vec2 from = contour[index] * scale;
    const glm::vec2 to = contour[(index + 1) % contour.size()] * scale;
    const float length = std::min(std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))), 1e5F);
    for (int step = 0; step <= static_cast<int>(length); ++step) {
      const glm::ivec2 at = glm::floor(glm::mix(from, to, static_cast<float>(step) / std::max(length, 1.0F)));
      if (image.contains(at.x, at.y)) image.pixels[static_cast<std::size_t>(at.y) * image.width + at.x] = value;
    }
  }
}

/// The pixels that a draw covers, whether or not it is hidden or culled.
analysis::Mask area_of(const analysis::Positions& positions, const driver::Target& target);
/// The border of a mask, along the edges of its pixels.
std::vector<std::array<glm::ivec2, 2>> edges_of(const analysis::Mask& mask);

}  // namespace glreel::illustration
