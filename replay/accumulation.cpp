#include "replay/accumulation.h"

#include <cmath>

#include "driver/gl_api.h"
#include "driver/pixel_store.h"
#include "replay/targets.h"

namespace glreel::replay {
namespace {

using Sums = driver::Image<std::array<GLshort, 4>>;

constexpr float one = 32767;

/// Null if the driver has the buffer, or the call is one that it will refuse or only compile.
Sums* missing_buffer(Stage& stage) {
  Surface* surface = stage.binding().draw.get();
  const Context& context = stage.context();
  if (!surface || surface->recorded.format->accumulation == 0 || !context.features.is_compatibility()) return nullptr;
  if (surface->format.accumulation > 0 && !context.stand_in) return nullptr;
  if (driver::get_integer(GL_LIST_INDEX) != 0) {
    stage.notify("a display list uses the accumulation buffer, which this surface lacks; replay in a window");
    return nullptr;
  }
  if (!current_target(stage).is_window) return nullptr;
  const driver::Target window = window_target(stage, GL_BACK);
  Sums& sums = surface->accumulation;
  if (sums.width != window.width || sums.height != window.height) sums = Sums(window.width, window.height);
  return &sums;
}

/// Calls visit(index of the pixel, channel) inside the scissor box.
template <typename Visit>
void for_each_channel(const Sums& sums, Visit visit) {
  std::array<GLint, 4> box = {0, 0, sums.width, sums.height};
  if (gl::IsEnabled(GL_SCISSOR_TEST)) gl::GetIntegerv(GL_SCISSOR_BOX, box.data());
  const auto end = [](std::int64_t start, GLint size, int most) { return std::min<std::int64_t>(start + size, most); };
  for (std::int64_t y = std::max(box[1], 0); y < end(box[1], box[3], sums.height); ++y) {
    for (std::int64_t x = std::max(box[0], 0); x < end(box[0], box[2], sums.width); ++x) {
      for (std::size_t channel = 0; channel < 4; ++channel) visit((sums.height - 1 - y) * sums.width + x, channel);
    }
  }
}

/// Wraps around, where GL leaves the result undefined.
GLshort truncated(float value) { return static_cast<GLshort>(std::abs(value) < 1e9F ? static_cast<int>(value) : 0); }

void write_color(const driver::Features& features, const driver::ColorImage& image) {
  driver::StateChanges changes;
  GLuint texture = 0;
  GLuint framebuffer = 0;
  gl::GenTextures(1, &texture);
  gl::GenFramebuffers(1, &framebuffer);
  changes.on_undo([=] {
    gl::DeleteFramebuffers(1, &framebuffer);
    gl::DeleteTextures(1, &texture);
  });
  changes.bind_texture(GL_TEXTURE_2D, texture);
  changes.bind_buffer(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
  driver::switch_off_pixel_transfer(changes);
  const driver::TightPixels tight(features, driver::Direction::unpack);
  gl::TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
  changes.bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  changes.set_enabled(GL_FRAMEBUFFER_SRGB, false);
  gl::FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  gl::BlitFramebuffer(0, image.height, image.width, 0, 0, 0, image.width, image.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

/// Mesa accumulates linear values from any window with 8 bits a channel, even while GL_FRAMEBUFFER_SRGB is off.
bool converts_srgb(const Stage& stage) {
  return stage.binding().draw->recorded.format->red == 8 && stage.context().was_recorded_on_mesa;
}

void add_color(const Stage& stage, Sums& sums, bool replaces, GLfloat weight) {
  driver::Target source = window_target(stage, GL_BACK);
  source.color_buffer = driver::get_integer(GL_READ_BUFFER);
  const driver::ColorImage color = driver::read_color(stage.context().features, source);
  if (color.empty()) return;
  const bool is_srgb = converts_srgb(stage);
  for_each_channel(sums, [&](std::size_t pixel, std::size_t channel) {
    const std::uint8_t stored = color.pixels[pixel].at(channel);
    const float value = is_srgb && channel < 3 ? from_srgb(stored) : static_cast<float>(stored) * (1.0F / 255);
    GLshort& sum = sums.pixels[pixel].at(channel);
    sum = static_cast<GLshort>((replaces ? 0 : sum) + truncated(value * (weight * one)));
  });
}

void return_color(const Stage& stage, const Sums& sums, GLfloat weight) {
  driver::ColorImage color = driver::read_color(stage.context().features, current_target(stage));
  if (color.empty()) return;
  auto& encoder = stage.binding().draw->srgb_encoder;
  if (!encoder && converts_srgb(stage)) encoder.emplace(stage.context().features);
  std::array<GLboolean, 4> mask{};
  gl::GetBooleanv(GL_COLOR_WRITEMASK, mask.data());
  for_each_channel(sums, [&](std::size_t pixel, std::size_t channel) {
    const float value = static_cast<float>(sums.pixels[pixel].at(channel)) * (weight / one);
    if (!mask.at(channel)) return;
    color.pixels[pixel].at(channel) =
        encoder && channel < 3 ? encoder->encode(value) : std::lrint((value > 0 ? std::min(value, 1.0F) : 0) * 255);
  });
  write_color(stage.context().features, color);
}

}  // namespace

void accumulate(Stage& stage, GLenum operation, GLfloat value) {
  Sums* sums = operation >= GL_ACCUM && operation <= GL_ADD ? missing_buffer(stage) : nullptr;
  if (!sums) return gl::Accum(operation, value);
  if (operation == GL_ACCUM || operation == GL_LOAD) return add_color(stage, *sums, operation == GL_LOAD, value);
  if (operation == GL_RETURN) return return_color(stage, *sums, value);
  for_each_channel(*sums, [&](std::size_t pixel, std::size_t channel) {
    GLshort& sum = sums->pixels[pixel].at(channel);
    sum = operation == GL_ADD ? static_cast<GLshort>(sum + truncated(value * one))
                              : truncated(static_cast<float>(sum) * value);
  });
}

void clear(Stage& stage, GLbitfield mask) {
  gl::Clear(mask);
  Sums* sums = (mask & GL_ACCUM_BUFFER_BIT) != 0 ? missing_buffer(stage) : nullptr;
  if (!sums) return;
  std::array<GLfloat, 4> value{};
  gl::GetFloatv(GL_ACCUM_CLEAR_VALUE, value.data());
  for_each_channel(*sums, [&](std::size_t pixel, std::size_t channel) {
    sums->pixels[pixel].at(channel) = static_cast<GLshort>((static_cast<int>(65535 * value.at(channel)) - 1) / 2);
  });
}

}  // namespace glreel::replay
