// The panels that keep no state of their own. Each fills the child window that it is called in.
#pragma once

#include "inspector/analysis/outline.h"
#include "inspector/analysis/view.h"

namespace glreel::ui {

inline std::uint64_t neighbouring_frame(std::uint64_t frame, std::uint64_t count, analysis::Heading heading) {
  return heading == analysis::Heading::forward ? std::min(frame + 1, count - 1) : std::max<std::uint64_t>(frame, 1) - 1;
}

/// These two change `position`, and `frame`, to what the user chooses. `outline` is null while the frame is unknown.
void show_toolbar(std::uint64_t frame_count, std::uint64_t& frame, const analysis::FrameOutline* outline,
                  analysis::Position& position);
void show_draws(const analysis::FrameOutline& outline, analysis::Position& position, bool scroll_to_position);

void show_matrices(const analysis::View& view);
void show_step(const analysis::FrameOutline& outline, analysis::Position position, const analysis::View& view);

}  // namespace glreel::ui
