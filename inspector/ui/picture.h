// A picture that can be zoomed and panned, with outlines over it.
#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <optional>
#include <span>

#include "inspector/analysis/coverage.h"

namespace glreel::ui {

class Texture {
 public:
  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  /// Alpha is ignored, as a window ignores it.
  void load(const driver::ColorImage& image);
  [[nodiscard]] ImTextureID id() const;
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  GLuint name_ = 0;
  glm::ivec2 size_{0};
};

/// The border of a mask, along the edges of its pixels.
struct Outline {
  std::vector<std::array<glm::ivec2, 2>> edges;
  ImU32 color = 0;
  float thickness = 1;
};

std::vector<std::array<glm::ivec2, 2>> edges_of(const analysis::Mask& mask);

/// Shared by the colour and the depth picture, so that they move together.
struct Lens {
  float zoom = 1;          // over the size that fits
  glm::vec2 centre{0.5F};  // as a fraction of the picture
  std::optional<glm::ivec2> hovered;
  std::optional<glm::ivec2> pinned;

  [[nodiscard]] std::optional<glm::ivec2> pixel() const { return hovered ? hovered : pinned; }
};

/// Fills the panel but for `reserve` at the bottom. Returns the pixel under the mouse.
std::optional<glm::ivec2> show_picture(const Texture& texture, std::span<const Outline> outlines, Lens& lens,
                                       float reserve);

}  // namespace glreel::ui
