#include "inspector/ui/theme.h"

#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>

#include <cmath>

namespace glreel::ui {
namespace {

void add_font(const char* family, float size) {
  FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>(family));
  FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result{};
  FcPattern* found = FcFontMatch(nullptr, wanted, &result);
  FcChar8* file = nullptr;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (found && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch) {
    atlas.AddFontFromFileTTF(reinterpret_cast<const char*>(file), std::round(size));
  } else {
    atlas.AddFontDefault();
  }
  if (found) FcPatternDestroy(found);
  FcPatternDestroy(wanted);
}

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {7, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.ChildRounding = style.GrabRounding = 3;
  style.ScaleAllSizes(scale);
  const auto set = [&style](std::initializer_list<ImGuiCol> parts, int red, int green, int blue) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(red, green, blue);
  };
  set({ImGuiCol_Text}, 226, 229, 234);
  set({ImGuiCol_WindowBg}, 24, 26, 30);
  set({ImGuiCol_ChildBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg}, 32, 35, 40);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBg, ImGuiCol_Button}, 50, 54, 62);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, 64, 70, 81);
  set({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive}, 48, 82, 122);
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, 70, 122, 180);
}

}  // namespace

Theme::Theme(float scale) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  add_font("DejaVu Sans,sans-serif:fontformat=TrueType", 15 * scale);
  add_font("DejaVu Sans Mono,monospace:fontformat=TrueType", 14 * scale);
  set_style(scale);
  ImGui_ImplOpenGL3_Init("#version 150");
}

Theme::~Theme() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

ImFont* code_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

void text(std::string_view content) {
  ImGui::TextUnformatted(content.empty() ? "" : content.data(),
                         content.empty() ? nullptr : content.data() + content.size());
}

void text(std::string_view content, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  text(content);
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view content, ImU32 color) {
  ImGui::PushTextWrapPos();
  text(content, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view title, std::string_view remark) {
  text(title);
  if (!remark.empty()) {
    ImGui::SameLine();
    text(remark, color::dim);
  }
  ImGui::Separator();
}

}  // namespace glreel::ui
