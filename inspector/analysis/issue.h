// Sends a draw, or a part of it, to the driver. A part of an instanced draw is that part of every instance.
#pragma once

#include "inspector/analysis/draw.h"

namespace glreel::analysis {

/// As the program did, with all its effects on state.
void issue(replay::Player& player, const Draw& draw);

/// These change the framebuffer, and put back the current colour, normal and material.
void issue_first_primitives(replay::Player& player, const Draw& draw, std::uint64_t count);
void issue_primitive(replay::Player& player, const Draw& draw, std::uint64_t index);

}  // namespace glreel::analysis
