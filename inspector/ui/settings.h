// What the inspector remembers from one run to the next.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace glreel::ui {

enum class CentreView : std::uint8_t { color, depth, stencil, both, model };
enum class SidePanel : std::uint8_t { pixel, state, matrices, vertices, resources, what_if };

struct Settings {
  /// The defaults, if there is no file or it makes no sense.
  static Settings load();
  /// Failing to is no reason to trouble anyone.
  void save() const;
  void add_recent(const std::filesystem::path& trace);

  int window_width = 0;  // 0 for one that suits the screen
  int window_height = 0;
  float zoom = 1;
  /// Fractions of the window's width, or of a column's height.
  float left_width = 0.22F;
  float right_width = 0.32F;
  float findings_height = 0.3F;
  float source_height = 0.3F;
  float strip_height = 6.7F;  // in ems
  CentreView view = CentreView::color;
  SidePanel panel = SidePanel::pixel;
  bool shows_outlines = true;
  std::vector<std::string> recent;
  std::string command;  // that was recorded last
};

}  // namespace glreel::ui
