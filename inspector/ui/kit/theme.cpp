#include "inspector/ui/kit/theme.h"

#include <fontconfig/fontconfig.h>

#include <array>
#include <cmath>
#include <initializer_list>

namespace glreel::ui {
namespace {

void add_font(const char* family, float size) {
  // Latin, Greek and Cyrillic for names and comments, and the ellipsis.
  static constexpr std::array<ImWchar, 9> ranges = {0x20, 0x17F, 0x391, 0x3C9, 0x401, 0x45F, 0x2013, 0x2026, 0};
  FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>(family));
  FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result{};
  FcPattern* found = FcFontMatch(nullptr, wanted, &result);
  FcChar8* file = nullptr;
  ImFontConfig config;
  config.OversampleH = 2;
  config.SizePixels = std::round(size);
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (found && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch) {
    atlas.AddFontFromFileTTF(reinterpret_cast<const char*>(file), config.SizePixels, &config, ranges.data());
  } else {
    atlas.AddFontDefault(&config);
  }
  if (found) FcPatternDestroy(found);
  FcPatternDestroy(wanted);
}

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle() = {};
  style.WindowPadding = {8, 6};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.CellPadding = {5, 2};
  style.ScrollbarSize = 11;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.PopupRounding = style.GrabRounding = 3;
  style.ScaleAllSizes(scale);
  const auto set = [&style](std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
  };
  set({ImGuiCol_Text}, color::text);
  set({ImGuiCol_TextDisabled}, color::dim);
  // The window is cleared to the panes' colour, which a software renderer does much faster than it blends.
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, 0);
  set({ImGuiCol_WindowBg, ImGuiCol_TableHeaderBg}, color::pane);
  set({ImGuiCol_PopupBg}, IM_COL32(40, 44, 51, 255));
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableBorderLight,
       ImGuiCol_TableBorderStrong},
      color::line);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab},
      IM_COL32(68, 74, 86, 255));
  set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
      color::selected);
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram}, color::accent);
  set({ImGuiCol_CheckMark}, color::link);
  set({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 150));
}

}  // namespace

void apply_theme(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_font("DejaVu Sans,sans-serif:fontformat=TrueType", 15 * scale);
  add_font("DejaVu Sans Mono,monospace:fontformat=TrueType", 14 * scale);
  add_font("DejaVu Sans,sans-serif:bold:fontformat=TrueType", 15 * scale);
  set_style(scale);
}

ImFont* code_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

}  // namespace glreel::ui
