// The commands that a trace can hold: the events of events.xml, then all of gl.xml in the order of their names.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "schema/command_ids.h"

namespace glreel {

extern const std::array<const char*, command_count> command_names;

constexpr unsigned number(Command command) { return static_cast<unsigned>(command); }
constexpr bool is_event(Command command) { return number(command) < event_count; }
constexpr bool ends_frame(Command command) {
  return command == Command::swapBuffers || command == Command::presentFront;
}
inline const char* name_of(Command command) { return command_names[number(command)]; }

inline std::optional<Command> find_command(std::string_view name) {
  const auto* first_gl = command_names.begin() + event_count;
  const auto* found = name.starts_with("gl") ? std::lower_bound(first_gl, command_names.end(), name)
                                             : std::find(command_names.begin(), first_gl, name);
  if (found == command_names.end() || *found != name) return std::nullopt;
  return static_cast<Command>(found - command_names.begin());
}

}  // namespace glreel
