// The textures, arrays, shaders and uniforms of a draw, for `state`.
#pragma once

#include "cli/reporting.h"
#include "inspector/analysis/draw_state.h"

namespace glreel::cli {

/// The members "textures", "arrays" and "programs".
Json json_of_resources(const analysis::DrawState& state, const Citations& citations);
void print_resources(const analysis::DrawState& state, const Citations& citations, bool shows_all);

}  // namespace glreel::cli
