// What the widgets of one round leave for whoever draws it.
#pragma once

#include <chrono>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "inspector/ui/kit/geometry.h"

namespace glreel::ui {

/// There is one, as there is one context of Dear ImGui's.
struct Screen {
  struct Shown {
    std::string pane, text;
    Box box;
  };
  struct Capture {
    Box box;
    std::string name;
  };

  /// Asks for a round within that time, although nothing happens.
  void wake_in(double seconds) { sleep = std::min(sleep, seconds); }
  /// For a few seconds, in the status bar.
  void tell(std::string text) {
    notice = std::move(text);
    notice_end = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  }

  double sleep = std::numeric_limits<double>::infinity();
  bool has_new_textures = false;
  std::string pane;  // that is being filled
  std::optional<Capture> pane_under_mouse;
  std::optional<Capture> capture;                // to be saved once the round is drawn
  std::optional<std::vector<Shown>> transcript;  // if one is wanted
  std::string notice;
  std::chrono::steady_clock::time_point notice_end;
};

inline Screen& screen() {
  static Screen only;
  return only;
}

}  // namespace glreel::ui
