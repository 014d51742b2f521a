// The glPixelStore state that says where the pixels of an image lie in memory.
#pragma once

#include "driver/features.h"
#include "schema/sizes.h"

namespace glreel::driver {

enum class Direction : bool { unpack, pack };

/// The defaults here describe rows without padding, not GL's initial state.
struct PixelStore {
  GLint alignment = 1;
  GLint row_length = 0;
  GLint skip_pixels = 0;
  GLint skip_rows = 0;
  GLint image_height = 0;
  GLint skip_images = 0;
  GLint lsb_first = 0;
};

PixelStore query_pixel_store(const Features& features, Direction direction);

/// Where GL finds the rows of an image: section 8.4.4.1 of the GL 4.6 specification.
struct ImageLayout {
  std::int64_t row_step = 0;
  std::int64_t image_step = 0;
  std::int64_t start = 0;
  std::int64_t extent = 0;  // from the start
  int first_bit = 0;
  bool is_lsb_first = false;

  ImageLayout(const ImageShape& shape, const PixelStore& store);
  /// From the start.
  [[nodiscard]] std::int64_t row(std::int64_t y, std::int64_t z) const { return z * image_step + y * row_step; }
};

/// What GL reads of memory that has gaps: layers of rows. Distances are in bytes.
struct Rows {
  std::int64_t size = 0;
  std::int64_t count = 1;
  std::int64_t step = 0;
  std::int64_t layers = 1;
  std::int64_t layer_step = 0;
  std::int64_t start = 0;

  [[nodiscard]] std::int64_t end() const {
    return start + saturated_product(layers - 1, layer_step) + saturated_product(count - 1, step) + size;
  }
};

Rows compressed_rows(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth);
/// How far GL reads into a compressed image, which is further than its size if whole blocks are skipped.
std::int64_t compressed_extent(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth);

/// The furthest that it can read, even if the pixel store lies about the format's blocks.
std::int64_t compressed_reach(const Features& features, GLsizei size, GLsizei width, GLsizei height, GLsizei depth);

/// Makes rows unpadded for as long as it lives.
class TightPixels {
 public:
  TightPixels(const Features& features, Direction direction);
  TightPixels(const TightPixels&) = delete;
  TightPixels& operator=(const TightPixels&) = delete;
  ~TightPixels();

 private:
  Direction direction_;
  PixelStore before_;
};

}  // namespace glreel::driver
