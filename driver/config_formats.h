// Reads a framebuffer format from a GLX or EGL config. `get` returns the value of one of its attributes.
#pragma once

#include "schema/trace_generated.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/glx.h>

namespace glreel::driver {

template <typename Get>
fb::FormatT glx_format(Get get) {
  fb::FormatT format;
  format.red = get(GLX_RED_SIZE);
  format.green = get(GLX_GREEN_SIZE);
  format.blue = get(GLX_BLUE_SIZE);
  format.alpha = get(GLX_ALPHA_SIZE);
  format.depth = get(GLX_DEPTH_SIZE);
  format.stencil = get(GLX_STENCIL_SIZE);
  format.samples = get(GLX_SAMPLES);
  format.accumulation = get(GLX_ACCUM_RED_SIZE);
  format.double_buffered = get(GLX_DOUBLEBUFFER) != 0;
  format.srgb = get(GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB) != 0;
  return format;
}

/// In EGL, buffering and sRGB belong to a surface and not to its config.
template <typename Get>
fb::FormatT egl_format(Get get) {
  fb::FormatT format;
  format.red = get(EGL_RED_SIZE);
  format.green = get(EGL_GREEN_SIZE);
  format.blue = get(EGL_BLUE_SIZE);
  format.alpha = get(EGL_ALPHA_SIZE);
  format.depth = get(EGL_DEPTH_SIZE);
  format.stencil = get(EGL_STENCIL_SIZE);
  format.samples = get(EGL_SAMPLES);
  format.double_buffered = true;
  return format;
}

}  // namespace glreel::driver
