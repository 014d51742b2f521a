// Gives surfaces and framebuffer objects another depth buffer than the program asked for.
#pragma once

#include "replay/player.h"

namespace glreel::analysis {

/// Executes the call in the player's place if it makes a context, a surface or a depth image. Returns whether it did.
bool execute_with_depth_bits(replay::Player& player, Call call, int bits, bool needs_stencil);
/// If the framebuffer object that is drawn on has no depth buffer, attaches one. Returns whether it did.
bool attach_missing_depth(replay::Player& player, int bits);

}  // namespace glreel::analysis
