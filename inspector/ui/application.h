// The inspector as a program: in a window, or drawn once into a file.
#pragma once

#include "inspector/ui/start.h"

namespace glreel::ui {

/// Both throw Error if they cannot show the start, and Damage, after all else, if the trace is damaged.
void run_window(const Start& start);
/// Needs no display, and neither reads nor writes the user's settings.
void save_screenshot(const Start& start, const std::filesystem::path& png);

}  // namespace glreel::ui
