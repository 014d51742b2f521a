// What the keys do. One table serves both them and the help.
#pragma once

#include "inspector/ui/panels/panels.h"

namespace glreel::ui {

struct KeyPress {
  int code = 0;  // GLFW's for a key without a character, and else that character in lower case
  bool has_control = false;
  bool has_shift = false;
};

/// What a key asks for that is beyond the open trace.
enum class ShellAction : std::uint8_t { help, open, reload, save_pane, larger, smaller, quit, escape };

/// Does what concerns the workspace, which may be null. Returns what concerns others.
std::variant<std::monostate, Request, ShellAction> take_key(KeyPress key, Workspace* workspace);
void show_key_help();

}  // namespace glreel::ui
