// A picture in the inspector's own GL context.
#pragma once

#include <memory>

#include "driver/image.h"
#include "inspector/ui/kit/geometry.h"

namespace glreel::ui {

using SharedImage = std::shared_ptr<const driver::ColorImage>;

/// A window ignores alpha.
enum class Alpha : bool { ignored, kept };

class Texture {
 public:
  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  /// Over the box. The image is handed to GL only if it is another than the last time.
  void draw(const SharedImage& image, Box box, Alpha alpha = Alpha::ignored);

 private:
  unsigned name_ = 0;
  SharedImage loaded_;
  bool has_mipmaps_ = false;
};

ImTextureID id_of_texture(unsigned name);
inline ImU32 packed(driver::Rgba color) { return IM_COL32(color[0], color[1], color[2], 255); }
/// The largest box of the image's shape in the middle of that one.
Box fitted(const driver::ColorImage& image, Box box);
/// To a free name in the current folder. The status bar says how it went.
void save_picture(const driver::ColorImage& image, const std::string& name);

}  // namespace glreel::ui
