// Sends a draw, or a part of it, to the driver.
#pragma once

#include "inspector/analysis/draw.h"

namespace glreel::analysis {

/// As the program did, with all its effects on state.
void issue(replay::Player& player, const Draw& draw);
/// Only those effects.
void issue_current_values(replay::Player& player, const Draw& draw);
/// Changes the framebuffer, and puts back the current colour, normal and material.
void issue_again(replay::Player& player, const Draw& draw);

/// A draw of its own for some primitives, of as many instances as the draw has. They have to exist. An opaque draw has
/// only the whole as a part.
Draw part_of(const Draw& draw, std::uint64_t first, std::uint64_t count = 1);
/// One that has a point for each vertex.
Draw as_points(const Draw& draw);
/// One that has only the first instances.
Draw first_instances(Draw draw, GLsizei count);

}  // namespace glreel::analysis
