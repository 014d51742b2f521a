// Asks the driver what the rules need to know about a draw.
#pragma once

#include "inspector/diagnosis/scene.h"

namespace glreel::diagnosis {

/// For the draw that is next. Its pass and space are left to the caller.
/// `piece` is another piece of the same draw, or null.
SceneDraw read_draw(Walker& walker, const Draw& draw, const SceneDraw* piece);
/// Empty for a walker that does not log.
Setters read_setters(Walker& walker);
std::optional<std::array<GLint, 4>> read_scissor();
bool writes_any_color();

}  // namespace glreel::diagnosis
