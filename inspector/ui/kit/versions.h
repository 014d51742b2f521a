// All that differs between the versions of Dear ImGui, from 1.86 on.
#pragma once

#include <span>

#include "inspector/ui/kit/geometry.h"

struct GLFWwindow;

namespace glreel::ui {

/// Of a new context.
void configure_context();
/// After the fonts have changed.
void renew_font_texture();
/// Before a round. Old versions miss a key that goes down and up between two rounds, so it is held for one.
void hold_keys(GLFWwindow* window, std::span<const int> held, std::span<const int> pressed);
/// New versions spread quick events over several rounds.
bool has_waiting_input();
void focus_next_item();

/// As it was loaded.
float size_of(const ImFont& font);
void push_font(ImFont* font);
bool begin_padded_child(const char* name, Point size, ImGuiWindowFlags flags);
/// Is pressed again and again while it is held.
bool repeating_button(const char* name, Point size);
void put_frame(Box box, ImU32 color, float thickness);
void stroke_path(ImU32 color, float thickness);

}  // namespace glreel::ui
