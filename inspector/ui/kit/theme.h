// The inspector's fonts, colours and sizes.
#pragma once

#include "inspector/ui/kit/versions.h"

namespace glreel::ui {

namespace color {
inline constexpr ImU32 text = IM_COL32(226, 229, 234, 255);
inline constexpr ImU32 dim = IM_COL32(146, 152, 163, 255);
inline constexpr ImU32 link = IM_COL32(120, 200, 255, 255);
inline constexpr ImU32 primitive = IM_COL32(255, 214, 64, 255);
inline constexpr ImU32 draw = link;
inline constexpr ImU32 warning = IM_COL32(255, 150, 110, 255);
inline constexpr ImU32 good = IM_COL32(110, 210, 140, 255);
inline constexpr ImU32 changed = primitive;
inline constexpr ImU32 pane = IM_COL32(30, 33, 38, 255);
inline constexpr ImU32 backdrop = IM_COL32(16, 17, 20, 255);
inline constexpr ImU32 line = IM_COL32(54, 58, 67, 255);
inline constexpr ImU32 selected = IM_COL32(48, 82, 122, 255);
inline constexpr ImU32 accent = IM_COL32(84, 140, 204, 255);
}  // namespace color

/// Between frames of Dear ImGui's, before its renderer has made the font's texture.
void apply_theme(float scale);

/// Lengths are given in these, so that they follow the screen's scale.
inline float em() { return size_of(*ImGui::GetIO().Fonts->Fonts[0]); }
ImFont* code_font();
ImFont* bold_font();

}  // namespace glreel::ui
