#include "driver/pixel_store.h"

#include <optional>

#include "driver/gl_api.h"

namespace glreel::driver {
namespace {

struct Setting {
  GLint PixelStore::*value = nullptr;
  GLenum unpack = GL_NONE;
  GLenum pack = GL_NONE;
  std::optional<Feature> to_unpack, to_pack;  // what each direction takes

  [[nodiscard]] GLenum pname(Direction direction) const { return direction == Direction::pack ? pack : unpack; }
};

constexpr std::array<Setting, 7> settings = {{
    {&PixelStore::alignment, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, {}, {}},
    {&PixelStore::row_length, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, Feature::unpack_subimage,
     Feature::pack_subimage},
    {&PixelStore::skip_pixels, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, Feature::unpack_subimage,
     Feature::pack_subimage},
    {&PixelStore::skip_rows, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, Feature::unpack_subimage, Feature::pack_subimage},
    {&PixelStore::image_height, GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, Feature::unpack_images,
     Feature::pack_images},
    {&PixelStore::skip_images, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, Feature::unpack_images,
     Feature::pack_images},
    {&PixelStore::lsb_first, GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, Feature::pixel_bit_order,
     Feature::pixel_bit_order},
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
    const std::optional<Feature> needed = direction == Direction::pack ? setting.to_pack : setting.to_unpack;
    if (!needed || features.has(*needed)) gl::GetIntegerv(setting.pname(direction), &(store.*setting.value));
  }
  return store;
}

TightPixels::TightPixels(const Features& features, Direction direction)
    : direction_(direction), before_(query_pixel_store(features, direction)) {
  change(direction_, before_, {});
}

TightPixels::~TightPixels() { change(direction_, {}, before_); }

ImageLayout::ImageLayout(const ImageShape& shape, const PixelStore& store) {
  const std::int64_t row = shape.row_size(store.row_length > 0 ? store.row_length : shape.width);
  row_step = (row + store.alignment - 1) / store.alignment * store.alignment;
  image_step = saturated_product(row_step, shape.is_3d && store.image_height > 0 ? store.image_height : shape.height);
  if (shape.type == GL_BITMAP) {
    first_bit = store.skip_pixels % 8;
    is_lsb_first = store.lsb_first != 0;
  }
  start = saturated_product(shape.is_3d ? store.skip_images : 0, image_step) +
          saturated_product(store.skip_rows, row_step) + shape.row_size(store.skip_pixels - first_bit);
  extent = saturated_product(shape.depth - 1, image_step) + saturated_product(shape.height - 1, row_step) +
           shape.row_size(std::int64_t{shape.width} + first_bit);
}

Rows compressed_rows(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth) {
  const GLint block_size =
      features.has(Feature::compressed_pixel_storage) ? get_integer(GL_UNPACK_COMPRESSED_BLOCK_SIZE) : 0;
  if (block_size == 0 || size <= 0 || width <= 0 || height <= 0 || depth <= 0) return {size};
  // Section 8.7 of the GL 4.6 specification. A dimension whose block size is not set has no skips.
  const PixelStore store = query_pixel_store(features, Direction::unpack);
  const auto blocks = [](std::int64_t pixels, GLint block) { return block > 0 ? (pixels + block - 1) / block : 0; };
  const GLint block_width = get_integer(GL_UNPACK_COMPRESSED_BLOCK_WIDTH);
  const GLint block_height = get_integer(GL_UNPACK_COMPRESSED_BLOCK_HEIGHT);
  const GLint block_depth = get_integer(GL_UNPACK_COMPRESSED_BLOCK_DEPTH);
  if (block_width <= 0) return {size};
  const std::int64_t row_size = std::max<std::int64_t>(blocks(width, block_width) * block_size, 1);
  const std::int64_t rows = std::max<std::int64_t>(size / row_size / depth, 1);
  const std::int64_t row_step = store.row_length > 0 ? blocks(store.row_length, block_width) * block_size : row_size;
  const bool has_image_height = store.image_height > 0 && block_height > 0;
  const std::int64_t image_step =
      saturated_product(row_step, has_image_height ? blocks(store.image_height, block_height) : rows);
  const std::int64_t start = saturated_product(blocks(store.skip_images, block_depth), image_step) +
                             saturated_product(blocks(store.skip_rows, block_height), row_step) +
                             saturated_product(blocks(store.skip_pixels, block_width), block_size);
  return {row_size, rows, row_step, depth, image_step, start};
}

std::int64_t compressed_extent(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth) {
  return compressed_rows(features, size, width, height, depth).end();
}

std::int64_t compressed_reach(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth) {
  const GLint block_size =
      features.has(Feature::compressed_pixel_storage) ? get_integer(GL_UNPACK_COMPRESSED_BLOCK_SIZE) : 0;
  if (block_size == 0) return size;
  const PixelStore store = query_pixel_store(features, Direction::unpack);
  // No format takes more than 16 bytes for a block, or has blocks of less than 3 pixels a side.
  const std::int64_t block_width = std::clamp(get_integer(GL_UNPACK_COMPRESSED_BLOCK_WIDTH), 1, 3);
  const std::int64_t columns = (std::int64_t{store.skip_pixels} + std::max(store.row_length, width)) / block_width + 2;
  const std::int64_t block_height = std::clamp(get_integer(GL_UNPACK_COMPRESSED_BLOCK_HEIGHT), 1, 3);
  const std::int64_t rows = (std::int64_t{store.skip_rows} + std::max(store.image_height, height)) / block_height + 2;
  const std::int64_t image = saturated_product(saturated_product(columns, std::max(block_size, 16)), rows);
  return std::max<std::int64_t>(size, saturated_product(image, std::int64_t{store.skip_images} + depth));
}

}  // namespace glreel::driver
