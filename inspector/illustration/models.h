// A frame's geometry and its camera, to be looked at from outside.
#pragma once

#include "inspector/analysis/mesh.h"
#include "inspector/illustration/figures.h"
#include "inspector/illustration/subject.h"

namespace glreel::illustration {

/// Not for Space::object. Each primitive gets the colour that it shows in `picture`, which is the finished target's.
Model model_of_frame(const Subject& subject, const driver::ColorImage& picture, Space space);
/// One draw, in its object space.
Model model_of_draw(const Subject& subject, const driver::ColorImage& picture, std::size_t draw,
                    const analysis::Mesh& mesh);

}  // namespace glreel::illustration
