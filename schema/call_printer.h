// Prints calls as a person would write them. Text from the trace is always escaped.
#pragma once

#include <fmt/format.h>

#include <string>

#include "schema/call.h"

namespace glreel {

/// Appends, for example, glLightfv(GL_LIGHT0, GL_POSITION, {1, 1, 1, 0}). The lines of a shader stand on lines of
/// their own, after `margin` spaces. Long arrays are cut short.
void print_call(fmt::memory_buffer& out, Call call, int margin = 0);
std::string to_string(Call call);
/// Appends the members "function", "arguments" and, if there is one, "result" of a JSON object. Arrays are whole.
void print_call_as_json(fmt::memory_buffer& out, Call call);

/// Text from a trace, made safe for a terminal.
std::string escaped(std::string_view text);
/// "1 frame", "2 frames".
std::string counted(std::uint64_t count, std::string_view noun);

/// The indentation that glBegin, glNewList, glPushMatrix and their like give to the calls that follow.
class Indentation {
 public:
  /// The level of the next call.
  int level_for(Command command);

 private:
  int level_ = 0;
};

}  // namespace glreel
