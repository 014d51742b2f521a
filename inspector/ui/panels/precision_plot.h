// How fine the depth buffer is at each distance between the planes.
#pragma once

#include "inspector/session/answers.h"

namespace glreel::ui {

/// The sheet has a depth scale.
void show_precision(const session::StateSheet& sheet);

}  // namespace glreel::ui
