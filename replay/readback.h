// Reads a framebuffer of the current context, whatever state the program has left that in.
#pragma once

#include "replay/image.h"
#include "replay/target.h"

namespace glreel::replay {

/// Empty if the target has no such buffer, or the driver will not hand it over.
ColorImage read_color(const driver::Features& features, const Target& target);
DepthImage read_depth(const driver::Features& features, const Target& target);

}  // namespace glreel::replay
