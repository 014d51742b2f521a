// Digests of what a program reads back from GL, made in the same way by the recorder and by `replay --verify`.
#pragma once

#include <algorithm>
#include <span>

#include "driver/image.h"
#include "driver/pixel_store.h"

namespace glreel::driver {

using Digest = std::uint64_t;

Digest digest_of(std::span<const std::byte> bytes);
/// Without alpha, which a window does not show.
Digest digest_of(const ColorImage& picture);

/// Which bytes a call writes through its pointer.
class Written {
 public:
  /// An image, under the pack state.
  Written(const Features& features, const ImageShape& shape)
      : Written(shape, query_pixel_store(features, Direction::pack)) {}
  Written(const Features& /*features*/, std::int64_t bytes)
      : Written({GL_RED, GL_UNSIGNED_BYTE, clamped(bytes)}, PixelStore{}) {}

  /// Both count from the pointer.
  [[nodiscard]] std::int64_t start() const { return layout_.start; }
  [[nodiscard]] std::int64_t end() const { return shape_.size() > 0 ? layout_.start + layout_.extent : start(); }
  /// Leaves out the padding between rows.
  [[nodiscard]] Digest digest(const void* pointer) const;

 private:
  Written(const ImageShape& shape, const PixelStore& store) : shape_(shape), layout_(shape, store) {}
  static GLsizei clamped(std::int64_t bytes) {
    return static_cast<GLsizei>(std::clamp<std::int64_t>(bytes, 0, INT32_MAX));
  }

  ImageShape shape_;
  ImageLayout layout_;
};

/// One level of a texture, as one of GL's four families of commands names it.
struct TextureLevel {
  GLenum unit = GL_NONE;
  GLuint texture = 0;
  GLenum target = GL_NONE;
  GLint level = 0;
};

/// These two raise no error that the program could see, and give nothing for a level that does not exist.
ImageShape shape_of(const Features& features, const TextureLevel& level, GLenum format, GLenum type);
std::int64_t compressed_size_of(const Features& features, const TextureLevel& level);

}  // namespace glreel::driver
