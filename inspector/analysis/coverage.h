// Which pixels some drawing covers, whether or not it survives the tests. It is found by drawing, so it holds for
// shaders and evaluators as for plain vertices.
#pragma once

#include "driver/readback.h"
#include "inspector/analysis/sample_counter.h"

namespace glreel::analysis {

using Mask = driver::Image<std::uint8_t>;

/// Overwrites the target's colour. Empty if the target has none that can be read. That test and the later ones are off.
Mask find_coverage(const driver::Features& features, const driver::Target& target, Test first_off,
                   const std::function<void()>& draw);

}  // namespace glreel::analysis
