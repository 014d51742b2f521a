// The framebuffers of a stage's current context, as things to read.
#pragma once

#include "driver/readback.h"
#include "replay/stage.h"

namespace glreel::replay {

/// The surface that is bound for drawing. `side` is GL_FRONT or GL_BACK.
driver::Target window_target(const Stage& stage, GLenum side);
/// Whatever is drawn on now.
driver::Target current_target(const Stage& stage);
inline GLenum side_presented_by(Call frame_end) {
  return frame_end.command() == Command::presentFront ? GL_FRONT : GL_BACK;
}

}  // namespace glreel::replay
