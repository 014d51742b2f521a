#include "inspector/ui/kit/texture.h"

#include <bit>
#include <utility>

#include "driver/gl_api.h"
#include "inspector/session/recording.h"
#include "inspector/ui/kit/screen.h"
#include "replay/png.h"
#include "schema/error.h"

namespace glreel::ui {

Texture::~Texture() {
  if (name_ != 0) gl::DeleteTextures(1, &name_);
}

// The type is a pointer in some versions of Dear ImGui and an integer in others.
ImTextureID id_of_texture(unsigned name) { return std::bit_cast<ImTextureID>(std::uint64_t{name}); }

void Texture::draw(const SharedImage& image, Box box, Alpha alpha) {
  if (!image || image->empty()) return;
  if (name_ == 0) gl::GenTextures(1, &name_);
  gl::BindTexture(GL_TEXTURE_2D, name_);
  if (loaded_ != image) {
    loaded_ = image;
    has_mipmaps_ = false;
    screen().has_new_textures = true;
    gl::TexImage2D(GL_TEXTURE_2D, 0, alpha == Alpha::kept ? GL_RGBA8 : GL_RGB8, image->width, image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->pixels.data());
    gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      gl::TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  }
  // Thin lines would be lost.
  const bool needs_mipmaps = box.size().x < 0.4F * static_cast<float>(image->width);
  if (needs_mipmaps && !std::exchange(has_mipmaps_, true)) gl::GenerateMipmap(GL_TEXTURE_2D);
  gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, needs_mipmaps ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  ImGui::GetWindowDrawList()->AddImage(id_of_texture(name_), box.low, box.high);
}

Box fitted(const driver::ColorImage& image, Box box) {
  const glm::vec2 size = glm::max(glm::vec2(image.width, image.height), 1.0F);
  const glm::vec2 half = size * std::min(box.size().x / size.x, box.size().y / size.y) / 2.0F;
  return {glm::round(box.centre() - half), glm::round(box.centre() + half)};
}

void save_picture(const driver::ColorImage& image, const std::string& name) try {
  const auto path = session::free_file_name("glreel-" + name, ".png");
  replay::write_png(path, image);
  screen().tell("Saved " + path.string());
} catch (const Error& error) {
  screen().tell(error.what());
}

}  // namespace glreel::ui
