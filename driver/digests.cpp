#include "driver/digests.h"

// From the header alone, since the preload library links nothing.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "driver/errors.h"

namespace glreel::driver {
namespace {

GLint parameter(const TextureLevel& level, GLenum pname) {
  GLint value = 0;
  if (level.unit != GL_NONE) {
    gl::GetMultiTexLevelParameterivEXT(level.unit, level.target, level.level, pname, &value);
  } else if (level.target == GL_NONE) {
    gl::GetTextureLevelParameteriv(level.texture, level.level, pname, &value);
  } else if (level.texture != 0) {
    gl::GetTextureLevelParameterivEXT(level.texture, level.target, level.level, pname, &value);
  } else {
    gl::GetTexLevelParameteriv(level.target, level.level, pname, &value);
  }
  return value;
}

GLenum target_of(const TextureLevel& level) {
  auto target = static_cast<GLint>(level.target);
  if (target == GL_NONE) gl::GetTextureParameteriv(level.texture, GL_TEXTURE_TARGET, &target);
  return target;
}

int faces_of(const TextureLevel& level) { return target_of(level) == GL_TEXTURE_CUBE_MAP ? 6 : 1; }

}  // namespace

Digest digest_of(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Digest digest_of(const ColorImage& picture) {
  std::vector<Rgba> opaque = picture.pixels;
  for (Rgba& pixel : opaque) pixel[3] = 255;
  return XXH3_64bits_withSeed(opaque.data(), opaque.size() * sizeof(Rgba), picture.width);
}

Digest Written::digest(const void* pointer) const {
  Digest digest = 0;
  const auto* first = static_cast<const std::byte*>(pointer) + layout_.start;
  const std::int64_t row_size = shape_.row_size(shape_.width);
  for (GLsizei z = 0; z < shape_.depth && row_size > 0; ++z) {
    for (GLsizei y = 0; y < shape_.height; ++y)
      digest = XXH3_64bits_withSeed(first + layout_.row(y, z), row_size, digest);
  }
  return digest;
}

ImageShape shape_of(const Features& features, const TextureLevel& level, GLenum format, GLenum type) {
  const ErrorWatch watch(features);
  const GLenum target = target_of(level);
  const bool is_3d = target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP_ARRAY ||
                     target == GL_TEXTURE_CUBE_MAP;
  return {format,
          type,
          parameter(level, GL_TEXTURE_WIDTH),
          parameter(level, GL_TEXTURE_HEIGHT),
          parameter(level, GL_TEXTURE_DEPTH) * faces_of(level),
          is_3d};
}

std::int64_t compressed_size_of(const Features& features, const TextureLevel& level) {
  const ErrorWatch watch(features);
  return saturated_product(parameter(level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE), faces_of(level));
}

}  // namespace glreel::driver
