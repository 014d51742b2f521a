#include "driver/readback.h"

#include <cmath>

#include "driver/errors.h"
#include "driver/gl_api.h"
#include "driver/pixel_store.h"
#include "driver/state_changes.h"

namespace glreel::driver {
namespace {

template <typename Pixel>
Image<Pixel> read_samples(const Features& features, const Target& target, GLenum format, GLenum type) {
  const ErrorWatch own_errors(features);
  StateChanges changes;
  if (features.has(Feature::framebuffer_objects))
    changes.bind_framebuffer(features.framebuffer_target(GL_READ_FRAMEBUFFER), target.framebuffer);
  if (features.has(Feature::read_buffer) && format == GL_RGBA) changes.set_read_buffer(target.read_buffer(features));
  if (features.has(Feature::pixel_buffers)) changes.bind_buffer(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 0);
  if (features.has(Feature::pixel_bit_order))
    changes.set_integer(GL_PACK_SWAP_BYTES, 0, [](GLint to) { gl::PixelStorei(GL_PACK_SWAP_BYTES, to); });
  if (features.has(Feature::pack_invert))
    changes.set_integer(GL_PACK_INVERT_MESA, 0, [](GLint to) { gl::PixelStorei(GL_PACK_INVERT_MESA, to); });
  if (features.is_compatibility()) switch_off_pixel_transfer(changes);
  const TightPixels tight(features, Direction::pack);
  Image<Pixel> image(target.width, target.height);
  gl::ReadPixels(target.x, target.y, target.width, target.height, format, type, image.pixels.data());
  if (own_errors.has_error()) return {};
  const auto row = [&image](int y) { return image.pixels.begin() + static_cast<std::ptrdiff_t>(y) * image.width; };
  std::vector<Pixel> held(image.width);
  for (int y = 0; y < image.height / 2; ++y) {
    std::copy_n(row(y), image.width, held.begin());
    std::copy_n(row(image.height - 1 - y), image.width, row(y));
    std::ranges::copy(held, row(image.height - 1 - y));
  }
  return image;
}

template <typename Pixel>
Image<Pixel> read(const Features& features, const Target& target, GLenum format, GLenum type) {
  // glReadPixels refuses an object's samples, and on llvmpipe gives the first of a window's instead of their mean.
  if (target.samples > 0 && (format == GL_RGBA || target.framebuffer != 0)) {
    Target wanted = target;
    if (format == GL_RGBA) {
      wanted.depth_bits = 0;
      wanted.has_stencil = false;
    }
    const TargetCopy resolved(features, wanted, 0);
    if (resolved.is_filled()) return read_samples<Pixel>(features, resolved.copy(), format, type);
  }
  return read_samples<Pixel>(features, target, format, type);
}

}  // namespace

void switch_off_pixel_transfer(StateChanges& changes) {
  const auto reset = [&changes](GLenum pname, GLfloat value) {
    changes.set_float(pname, value, [pname](GLfloat to) { gl::PixelTransferf(pname, to); });
  };
  for (const GLenum scale : {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE})
    reset(scale, 1);
  for (const GLenum bias : {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_DEPTH_BIAS, GL_MAP_COLOR,
                            GL_MAP_STENCIL, GL_INDEX_SHIFT, GL_INDEX_OFFSET})
    reset(bias, 0);
}

ColorImage read_color(const Features& features, const Target& target) {
  if (target.color_buffer == GL_NONE) return {};
  ColorImage color = read<Rgba>(features, target, GL_RGBA, GL_UNSIGNED_BYTE);
  if (!color.empty()) return color;
  // GLES hands over a buffer of floats as floats only.
  const auto real = read_real_color(features, target);
  color = ColorImage(real.width, real.height);
  for (std::size_t index = 0; index < real.pixels.size(); ++index) {
    std::ranges::transform(real.pixels[index], color.pixels[index].begin(),
                           [](float value) { return std::lrint((value > 0 ? std::min(value, 1.0F) : 0) * 255); });
  }
  return color;
}

Image<std::array<float, 4>> read_real_color(const Features& features, const Target& target) {
  if (target.color_buffer == GL_NONE) return {};
  return read<std::array<float, 4>>(features, target, GL_RGBA, GL_FLOAT);
}

Image<std::uint8_t> read_stencil(const Features& features, const Target& target) {
  if (!target.has_stencil) return {};
  return read<std::uint8_t>(features, target, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE);
}

DepthImage read_depth(const Features& features, const Target& target) {
  if (target.depth_bits == 0) return {};
  DepthImage depth = read<float>(features, target, GL_DEPTH_COMPONENT, GL_FLOAT);
  if (!depth.empty()) return depth;
  // GLES hands over fixed-point depth as integers only, and only with NV_read_depth.
  const auto fixed = read<GLuint>(features, target, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
  depth = DepthImage(fixed.width, fixed.height);
  std::ranges::transform(fixed.pixels, depth.pixels.begin(),
                         [](GLuint value) { return static_cast<float>(value / 4294967295.0); });
  return depth;
}

}  // namespace glreel::driver
