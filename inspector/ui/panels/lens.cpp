#include "inspector/ui/panels/lens.h"

#include <algorithm>
#include <cmath>

#include "inspector/ui/kit/theme.h"

namespace glreel::ui {

std::optional<glm::ivec2> Placement::pixel_at(Point point) const {
  const glm::ivec2 pixel = glm::floor(to_pixel(point));
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.x && pixel.y < size.y ? std::optional(pixel) : std::nullopt;
}

void Placement::outline(const session::Silhouette& silhouette, ImU32 color, float thickness) const {
  for (const auto& [from, to] : silhouette.edges) {
    const Point low = glm::round(to_screen(from) - thickness / 2 + 0.01F);
    const Point high = glm::round(to_screen(to) + thickness / 2 + 0.01F);
    if (ImGui::IsRectVisible(low, high)) ImGui::GetWindowDrawList()->AddRectFilled(low, high, color);
  }
}

void Placement::outline(const analysis::Contour& contour, ImU32 color) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  glm::vec2 low = contour.front();
  glm::vec2 high = low;
  for (const glm::vec2 corner : contour) {
    low = glm::min(low, corner);
    high = glm::max(high, corner);
  }
  // A dark rim first, so that the line shows on any colour.
  for (const bool is_rim : {true, false}) {
    const ImU32 paint = is_rim ? color::backdrop : color;
    const float thickness = std::round(em() / 7) + (is_rim ? 2.0F : 0.0F);
    for (std::size_t index = 0; index < contour.size() && contour.size() > 1; ++index)
      list.AddLine(to_screen(contour[index]), to_screen(contour[(index + 1) % contour.size()]), paint, thickness);
    // One that is tiny would not be found.
    if (std::max(high.x - low.x, high.y - low.y) * scale < em() / 2)
      list.AddCircle(to_screen((low + high) / 2.0F), 0.7F * em(), paint, 0, thickness);
  }
}

void Placement::mark(glm::ivec2 pixel, ImU32 color) const {
  const Point centre = to_screen(glm::vec2(pixel) + 0.5F);
  const Box box = Box{centre, centre}.grown(std::max(scale / 2 + 1, em() / 3));
  put_frame(box, color::backdrop, 4);
  put_frame(box, color, 1.5F);
}

Placement Lens::placement_in(Box canvas, glm::ivec2 size) const {
  const glm::vec2 ratios = canvas.size() / glm::vec2(size);
  float scale = std::min(ratios.x, ratios.y);
  // Whole multiples keep a z-fighting pattern from gaining one of its own.
  if (scale > 1 && std::floor(scale) > 0.7F * scale) scale = std::floor(scale);
  scale *= zoom_;
  return {glm::round(canvas.centre() - centre_ * glm::vec2(size) * scale), scale, size};
}

Placement Lens::place(Box canvas, glm::ivec2 size, bool may_pan) {
  constexpr float most_zoom = 256;
  const ImGuiIO& io = ImGui::GetIO();
  const Placement before = placement_in(canvas, size);
  if (may_pan && ImGui::IsItemActive() &&
      (ImGui::IsMouseDragging(ImGuiMouseButton_Left) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle)))
    centre_ -= Point(io.MouseDelta) / (glm::vec2(size) * before.scale);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    zoom_ = std::clamp(zoom_ * std::pow(2.0F, io.MouseWheel / 2), 1.0F, most_zoom);
    if (zoom_ < 1.01F) zoom_ = 1;
    centre_ += (before.to_pixel(mouse()) - placement_in(canvas, size).to_pixel(mouse())) / glm::vec2(size);
  }
  centre_ = fits() ? glm::vec2(0.5F) : glm::clamp(centre_, 0.0F, 1.0F);
  return placement_in(canvas, size);
}

}  // namespace glreel::ui
