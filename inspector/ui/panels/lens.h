// Zooming and panning a picture, and drawing on it in its own pixels.
#pragma once

#include <optional>

#include "inspector/session/answers.h"
#include "inspector/ui/kit/geometry.h"

namespace glreel::ui {

/// Where a picture lies on the screen.
struct Placement {
  glm::vec2 origin{0};
  float scale = 1;
  glm::ivec2 size{0};

  [[nodiscard]] Point to_screen(glm::vec2 pixel) const { return origin + pixel * scale; }
  [[nodiscard]] glm::vec2 to_pixel(glm::vec2 point) const { return (point - origin) / scale; }
  [[nodiscard]] Box box() const { return {glm::round(to_screen({0, 0})), glm::round(to_screen(size))}; }
  [[nodiscard]] std::optional<glm::ivec2> pixel_at(Point point) const;

  void outline(const session::Silhouette& silhouette, ImU32 color, float thickness) const;
  void outline(const analysis::Contour& contour, ImU32 color) const;
  void mark(glm::ivec2 pixel, ImU32 color) const;
};

/// Pictures that share one move together.
class Lens {
 public:
  /// For the canvas that is the last item. It follows the mouse's wheel, and its dragging if that `may_pan`.
  Placement place(Box canvas, glm::ivec2 size, bool may_pan);
  [[nodiscard]] bool fits() const { return zoom_ == 1; }

 private:
  [[nodiscard]] Placement placement_in(Box canvas, glm::ivec2 size) const;

  float zoom_ = 1;          // over the size that fits
  glm::vec2 centre_{0.5F};  // as a fraction of the picture
};

}  // namespace glreel::ui
