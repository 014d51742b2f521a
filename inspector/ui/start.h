// How the inspector is to open.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace glreel::ui {

struct Start {
  std::filesystem::path file;  // may be empty for a window, which then shows the start screen
  std::optional<std::uint64_t> frame, draw, primitive, finding;
  std::optional<std::array<int, 2>> pixel, size;
  std::vector<std::string> shown;     // names of views, panels and overlays
  std::vector<std::string> settings;  // of a what-if
  std::optional<float> scale;
  std::filesystem::path transcript;
  bool shows_errors = false;  // on the start screen, where a bad `file` would otherwise end the program
};

}  // namespace glreel::ui
