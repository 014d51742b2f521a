// What a target holds at some moment of a frame.
#pragma once

#include <glm/vec2.hpp>

#include "driver/digests.h"
#include "inspector/analysis/depth_scale.h"

namespace glreel::analysis {

/// Corners in a picture's pixels, from its top left.
using Contour = std::vector<glm::vec2>;

struct View {
  driver::Target target;
  driver::ColorImage color;
  driver::DepthImage depth;
  driver::Image<std::uint8_t> stencil;
  float depth_clear_value = 1;  // as the buffer stores it
  std::optional<DepthScale> depth_scale;
  int color_buffers = 1;  // that are drawn on at once
  /// Of the step's primitive, in each instance. Nothing if its corners are not known.
  std::optional<std::vector<Contour>> contours;
};

/// The clear value is rounded to the buffer's steps. This finds it among the pixels, which spares guessing how.
float stored_clear_value(const driver::DepthImage& depth, int bits, float wanted);
/// The target is that which is drawn on. `color_buffer` counts among its draw buffers.
View read_view(const driver::Features& features, driver::Target target, int color_buffer = 0);
/// Of its colour, depth and stencil.
driver::Digest digest_of(const driver::Features& features, const driver::Target& target);

}  // namespace glreel::analysis
