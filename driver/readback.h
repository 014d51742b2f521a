// Reads a framebuffer of the current context, whatever state the program has left that in.
#pragma once

#include "driver/image.h"
#include "driver/target.h"

namespace glreel::driver {

/// For the compatibility profile.
void switch_off_pixel_transfer(StateChanges& changes);

/// Empty if the target has no such buffer, or the driver will not hand it over.
ColorImage read_color(const Features& features, const Target& target);
DepthImage read_depth(const Features& features, const Target& target);
Image<std::uint8_t> read_stencil(const Features& features, const Target& target);
/// Without clamping or rounding.
Image<std::array<float, 4>> read_real_color(const Features& features, const Target& target);

}  // namespace glreel::driver
