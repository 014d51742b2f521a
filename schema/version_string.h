// The parts of a GL_VERSION string, such as "OpenGL ES 3.2 Mesa 25.0.7" or "4.6.0 NVIDIA 580.65".
#pragma once

#include <algorithm>
#include <string_view>

namespace glreel {

/// 32 for 3.2, and 0 if it has none.
inline int version_in(std::string_view text) {
  const std::size_t dot = text.find('.');
  if (dot == 0 || dot == std::string_view::npos || dot + 1 == text.size()) return 0;
  const auto digit = [text](std::size_t at) { return std::clamp(text[at] - '0', 0, 9); };
  return digit(dot - 1) * 10 + digit(dot + 1);
}

/// What is the same for all contexts of one driver: its name and release.
inline std::string_view driver_in(std::string_view text) {
  const auto skip_past = [&text](std::string_view mark) {
    if (text.find(mark) != std::string_view::npos) text.remove_prefix(text.find(mark) + mark.size());
  };
  for (const char* mark : {".", " ", "Profile) ", "Profile Context "}) skip_past(mark);
  return text;
}

}  // namespace glreel
