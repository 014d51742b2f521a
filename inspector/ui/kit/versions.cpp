#include "inspector/ui/kit/versions.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace glreel::ui {

void configure_context() {
  ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 19120
  // A trace may give two things one name, which is no reason for a warning to programmers.
  ImGui::GetIO().ConfigDebugHighlightIdConflicts = false;
#endif
}

#if IMGUI_VERSION_NUM >= 18700
void hold_keys(GLFWwindow* /*window*/, std::span<const int> /*held*/, std::span<const int> /*pressed*/) {}
bool has_waiting_input() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }
#else
void hold_keys(GLFWwindow* window, std::span<const int> held, std::span<const int> pressed) {
  ImGuiIO& io = ImGui::GetIO();
  for (const int key : held) io.KeysDown[key] = glfwGetKey(window, key) == GLFW_PRESS;
  for (const int key : pressed) io.KeysDown[key] = true;
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
}
bool has_waiting_input() { return false; }
#endif

void focus_next_item() {
#if IMGUI_VERSION_NUM >= 19001 && IMGUI_VERSION_NUM < 19020
  // 1.90.1 looks for the item only in the pane that has the focus.
  ImGui::SetWindowFocus();
#endif
  ImGui::SetKeyboardFocusHere();
}

bool begin_padded_child(const char* name, Point size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  return ImGui::BeginChild(name, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding | flags);
#endif
}

// Old versions declare these among their internals.
bool repeating_button(const char* name, Point size) {
  ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
  const bool is_pressed = ImGui::Button(name, size);
  ImGui::PopItemFlag();
  return is_pressed;
}

#if IMGUI_VERSION_NUM >= 19200
// Glyphs are rasterised as they are used, and the renderer keeps up by itself.
void renew_font_texture() {}
float size_of(const ImFont& font) { return font.LegacySize; }
void push_font(ImFont* font) { ImGui::PushFont(font, font->LegacySize); }
#else
void renew_font_texture() {
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}
float size_of(const ImFont& font) { return font.FontSize; }
void push_font(ImFont* font) { ImGui::PushFont(font); }
#endif

#if IMGUI_VERSION_NUM >= 19280
void put_frame(Box box, ImU32 color, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(box.low, box.high, color, 0, thickness);
}
void stroke_path(ImU32 color, float thickness) { ImGui::GetWindowDrawList()->PathStroke(color, thickness); }
#else
void put_frame(Box box, ImU32 color, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(box.low, box.high, color, 0, ImDrawFlags_None, thickness);
}
void stroke_path(ImU32 color, float thickness) {
  ImGui::GetWindowDrawList()->PathStroke(color, ImDrawFlags_None, thickness);
}
#endif

}  // namespace glreel::ui
