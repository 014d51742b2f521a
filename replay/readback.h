// Reads a framebuffer of the current context, whatever state the program has left that in.
#pragma once

#include "driver/features.h"
#include "replay/image.h"
#include "replay/stage.h"

namespace glreel::replay {

struct Target {
  GLuint framebuffer = 0;
  GLenum color_buffer = GL_NONE;
  int width = 0;
  int height = 0;
  bool has_depth = false;
};

/// `side` is GL_FRONT or GL_BACK.
Target target_of(const Surface& surface, GLenum side);

inline GLenum side_presented_by(Call frame_end) { return frame_end.command() == Command::presentFront ? GL_FRONT : GL_BACK; }

/// Empty if the target has no such buffer, or the driver will not hand it over.
ColorImage read_color(const driver::Features& features, const Target& target);
DepthImage read_depth(const driver::Features& features, const Target& target);

/// Forgets the errors so far, and says whether there were any.
bool take_gl_errors();

}  // namespace glreel::replay
