// glAccum and glClear, for surfaces that lack the accumulation buffer that the program had, as all of EGL's do.
// The arithmetic is that of 16-bit signed channels, which truncates as Mesa's does.
#pragma once

#include "replay/stage.h"

namespace glreel::replay {

void accumulate(Stage& stage, GLenum operation, GLfloat value);
void clear(Stage& stage, GLbitfield mask);

}  // namespace glreel::replay
