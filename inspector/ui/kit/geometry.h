// Points and rectangles on the screen.
#pragma once

#include <imgui.h>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace glreel::ui {

/// Goes both ways between Dear ImGui and glm.
struct Point : glm::vec2 {
  Point() : glm::vec2(0) {}
  Point(float x, float y) : glm::vec2(x, y) {}
  Point(glm::vec2 point) : glm::vec2(point) {}
  Point(ImVec2 point) : glm::vec2(point.x, point.y) {}
  operator ImVec2() const { return {x, y}; }
};

struct Box {
  Point low, high;

  /// From the cursor on.
  static Box at_cursor(Point size) { return {ImGui::GetCursorScreenPos(), Point(ImGui::GetCursorScreenPos()) + size}; }
  static Box of_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

  [[nodiscard]] Point size() const { return high - low; }
  [[nodiscard]] Point centre() const { return (low + high) / 2.0F; }
  [[nodiscard]] Box grown(float by) const { return {low - by, high + by}; }
  [[nodiscard]] Box within(Box other) const {
    return {glm::max(glm::vec2(low), glm::vec2(other.low)), glm::min(glm::vec2(high), glm::vec2(other.high))};
  }
  [[nodiscard]] bool contains(Point point) const {
    return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
  }
  /// Where a fraction of its width lies, and the other way.
  [[nodiscard]] float x_at(double fraction) const { return low.x + static_cast<float>(fraction) * size().x; }
  [[nodiscard]] double fraction_at(float x) const { return glm::clamp((x - low.x) / size().x, 0.0F, 1.0F); }
};

inline Point mouse() { return ImGui::GetIO().MousePos; }
inline Point room() { return glm::max(Point(ImGui::GetContentRegionAvail()), glm::vec2(1)); }

}  // namespace glreel::ui
