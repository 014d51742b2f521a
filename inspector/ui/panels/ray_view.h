// A pixel's ray from the side: each surface at its distance, and the closest ones against the depth buffer's steps.
#pragma once

#include "inspector/session/answers.h"

namespace glreel::ui {

/// Returns the position of the event that has been clicked. It takes no room if no fragment has a depth.
std::optional<std::size_t> show_ray(const session::PixelStory& story);

}  // namespace glreel::ui
