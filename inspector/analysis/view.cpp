#include "inspector/analysis/view.h"

#include <algorithm>
#include <cmath>

#include "driver/queries.h"
#include "driver/readback.h"

namespace glreel::analysis {

float stored_clear_value(const driver::DepthImage& depth, int bits, float wanted) {
  if (wanted == 0 || wanted == 1) return wanted;
  const float step = std::ldexp(1.0F, -std::min(bits, 23));
  const auto found =
      std::ranges::find_if(depth.pixels, [=](float stored) { return std::abs(stored - wanted) <= step; });
  return found == depth.pixels.end() ? wanted : *found;
}

View read_view(const driver::Features& features, driver::Target target, int color_buffer) {
  std::vector<GLenum> buffers = {target.color_buffer};
  for (GLint index = 1; !target.is_simple && !target.is_window && index < driver::get_integer(GL_MAX_DRAW_BUFFERS);
       ++index) {
    if (const GLenum buffer = driver::get_enum(GL_DRAW_BUFFER0 + index)) buffers.push_back(buffer);
  }
  if (color_buffer < std::ssize(buffers)) target.color_buffer = buffers[color_buffer];
  View view{target, driver::read_color(features, target), driver::read_depth(features, target),
            driver::read_stencil(features, target)};
  view.depth_clear_value = stored_clear_value(view.depth, target.depth_bits, driver::get_float(GL_DEPTH_CLEAR_VALUE));
  view.color_buffers = static_cast<int>(buffers.size());
  return view;
}

driver::Digest digest_of(const driver::Features& features, const driver::Target& target) {
  const auto of = [](const auto& image) { return driver::digest_of(std::as_bytes(std::span(image.pixels))); };
  return of(driver::read_color(features, target)) ^ of(driver::read_depth(features, target)) ^
         of(driver::read_stencil(features, target));
}

}  // namespace glreel::analysis
