#include "driver/pixel_store.h"

#include "driver/gl_api.h"

namespace glreel::driver {
namespace {

struct Setting {
  GLint PixelStore::*value;
  GLenum unpack;
  GLenum pack;
  int es_unpack_version;
  int es_pack_version;

  [[nodiscard]] GLenum pname(Direction direction) const { return direction == Direction::pack ? pack : unpack; }
};

constexpr std::array<Setting, 7> settings = {{
    {&PixelStore::alignment, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, 10, 10},
    {&PixelStore::row_length, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, 30, 30},
    {&PixelStore::skip_pixels, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, 30, 30},
    {&PixelStore::skip_rows, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, 30, 30},
    {&PixelStore::image_height, GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, 30, 0},
    {&PixelStore::skip_images, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, 30, 0},
    {&PixelStore::lsb_first, GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, 0, 0},
}};

void change(Direction direction, const PixelStore& from, const PixelStore& to) {
  for (const Setting& setting : settings) {
    if (from.*setting.value != to.*setting.value) gl::PixelStorei(setting.pname(direction), to.*setting.value);
  }
}

}  // namespace

PixelStore query_pixel_store(const Features& features, Direction direction) {
  PixelStore store;
  for (const Setting& setting : settings) {
    if (features.since(10, direction == Direction::pack ? setting.es_pack_version : setting.es_unpack_version)) {
      gl::GetIntegerv(setting.pname(direction), &(store.*setting.value));
    }
  }
  return store;
}

TightPixels::TightPixels(const Features& features, Direction direction)
    : direction_(direction), before_(query_pixel_store(features, direction)) {
  change(direction_, before_, {});
}

TightPixels::~TightPixels() { change(direction_, {}, before_); }

}  // namespace glreel::driver
