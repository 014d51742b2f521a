// The glPixelStore state that says where the pixels of an image lie in memory.
#pragma once

#include "driver/features.h"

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
