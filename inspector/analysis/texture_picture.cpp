#include "inspector/analysis/texture_picture.h"

#include "driver/errors.h"
#include "driver/pixel_store.h"
#include "driver/queries.h"
#include "driver/readback.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

/// GLES has no glGetTexImage.
driver::ColorImage read_through_framebuffer(const driver::Features& features, const TextureInUse& texture,
                                            GLenum image) {
  StateChanges changes;
  GLuint framebuffer = 0;
  gl::GenFramebuffers(1, &framebuffer);
  changes.on_undo([framebuffer] { gl::DeleteFramebuffers(1, &framebuffer); });
  changes.bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  gl::FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image,
                           driver::get_enum(binding_of(texture.target)), 0);
  return driver::read_color(features, {framebuffer, GL_COLOR_ATTACHMENT0, texture.size[0], texture.size[1]});
}

driver::ColorImage read_directly(const driver::Features& features, const TextureInUse& texture, GLenum image) {
  StateChanges changes;
  if (features.has(Feature::pixel_buffers)) changes.bind_buffer(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 0);
  if (features.is_compatibility()) driver::switch_off_pixel_transfer(changes);
  const driver::TightPixels tight(features, driver::Direction::pack);
  const auto has = [image](GLenum size) {
    GLint bits = 0;
    gl::GetTexLevelParameteriv(image, 0, size, &bits);
    return bits > 0;
  };
  const bool is_depth = has(GL_TEXTURE_DEPTH_SIZE);
  const bool is_grey =
      is_depth || (features.is_compatibility() && (has(GL_TEXTURE_LUMINANCE_SIZE) || has(GL_TEXTURE_INTENSITY_SIZE)));
  const auto [width, height, layers] = texture.size;
  std::vector<std::uint8_t> bytes(std::size_t{4} * width * height * layers);
  const driver::ErrorWatch watch(features);
  gl::GetTexImage(image, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  if (watch.has_error()) return {};
  driver::ColorImage picture(width, height);
  for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
    const std::uint8_t* texel = &bytes[((height - 1 - index / width) * width + index % width) * (is_depth ? 1 : 4)];
    picture.pixels[index] = {texel[0], texel[is_grey ? 0 : 1], texel[is_grey ? 0 : 2],
                             is_depth ? std::uint8_t{255} : texel[3]};
  }
  return picture;
}

}  // namespace

driver::ColorImage read_texture_picture(const driver::Features& features, const TextureInUse& texture) {
  constexpr std::int64_t most_texels = 1 << 25;
  const std::int64_t texels = std::int64_t{texture.size[0]} * texture.size[1] * texture.size[2];
  if (texels <= 0 || texels > most_texels) return {};
  const driver::ErrorWatch watch(features);
  StateChanges changes;
  changes.set_integer(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + texture.unit, gl::ActiveTexture);
  const GLenum image = texture.target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : texture.target;
  return (features.is_es ? read_through_framebuffer : read_directly)(features, texture, image);
}

}  // namespace glreel::analysis
