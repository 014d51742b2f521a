#include "replay/srgb.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "driver/gl_api.h"
#include "driver/readback.h"

namespace glreel::replay {

float from_srgb(std::uint8_t encoded) {
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (std::size_t index = 0; index < linear.size(); ++index) {
      const double value = static_cast<double>(index) / 255;
      linear.at(index) = static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    }
    return linear;
  }();
  return table.at(encoded);
}

SrgbEncoder::SrgbEncoder(const driver::Features& features) {
  const driver::TargetCopy pixel(
      features, {.color_buffer = GL_COLOR_ATTACHMENT0, .width = 1, .height = 1, .color_format = GL_SRGB8_ALPHA8});
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, pixel.copy().framebuffer);
  gl::PushAttrib(GL_COLOR_BUFFER_BIT | GL_SCISSOR_BIT);
  changes.on_undo(gl::PopAttrib);
  gl::Disable(GL_SCISSOR_TEST);
  gl::ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  changes.set_enabled(GL_FRAMEBUFFER_SRGB, true);
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    // Positive floats are ordered as their bits are.
    auto below = std::bit_cast<std::uint32_t>(from_srgb(step));
    auto above = std::bit_cast<std::uint32_t>(from_srgb(step + 1));
    while (above - below > 1) {
      const std::uint32_t middle = below + (above - below) / 2;
      gl::ClearColor(std::bit_cast<float>(middle), 0, 0, 0);
      gl::Clear(GL_COLOR_BUFFER_BIT);
      const driver::ColorImage cleared = driver::read_color(features, pixel.copy());
      (!cleared.empty() && cleared.pixels[0][0] > step ? above : below) = middle;
    }
    steps_.at(step) = std::bit_cast<float>(above);
  }
}

std::uint8_t SrgbEncoder::encode(float linear) const {
  return std::ranges::upper_bound(steps_, linear) - steps_.begin();
}

}  // namespace glreel::replay
