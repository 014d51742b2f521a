// What a texture holds.
#pragma once

#include "inspector/analysis/resources.h"

namespace glreel::analysis {

/// Its first level, with the texel 0,0 at the bottom left. Of a cube map the face +X, and of several layers the first.
/// Empty if the driver will not hand it over.
driver::ColorImage read_texture_picture(const driver::Features& features, const TextureInUse& texture);

}  // namespace glreel::analysis
