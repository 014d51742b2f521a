// The inspector's fonts and colours, and the few widgets that every panel uses.
#pragma once

#include <imgui.h>

#include <string_view>

namespace glreel::ui {

namespace color {
inline constexpr ImU32 primitive = IM_COL32(255, 214, 64, 255);
inline constexpr ImU32 draw = IM_COL32(120, 200, 255, 255);
inline constexpr ImU32 dim = IM_COL32(146, 152, 163, 255);
inline constexpr ImU32 warning = IM_COL32(255, 150, 110, 255);
inline constexpr ImU32 backdrop = IM_COL32(16, 17, 20, 255);
}  // namespace color

/// Owns the Dear ImGui context and its renderer. A GL context must be current for as long as it lives.
class Theme {
 public:
  explicit Theme(float scale);
  Theme(const Theme&) = delete;
  Theme& operator=(const Theme&) = delete;
  ~Theme();
};

/// Lengths are given in these, so that they follow the screen's scale.
inline float em() { return ImGui::GetFontSize(); }
ImFont* code_font();

/// Never takes its text for a format, so it is safe for text from a trace.
void text(std::string_view content);
void text(std::string_view content, ImU32 color);
void wrapped_text(std::string_view content, ImU32 color);
void heading(std::string_view title, std::string_view remark = {});

}  // namespace glreel::ui
