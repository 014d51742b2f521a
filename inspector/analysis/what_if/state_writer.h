// Takes a context back to the state that a draw had, so that the draw can be made later.
#pragma once

#include "inspector/analysis/state_values.h"

namespace glreel::analysis {

/// Changes the context from one state to another: all that affects drawing, the textures and the program.
void write_state_values(const replay::Stage& stage, const std::vector<StateValue>& from,
                        const std::vector<StateValue>& to);

}  // namespace glreel::analysis
