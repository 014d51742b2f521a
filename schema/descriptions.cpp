#include "schema/descriptions.h"

#include <fmt/format.h>

namespace glreel {

std::string to_string(const fb::FormatT& format) {
  std::string text = fmt::format("colour {}-{}-{}-{}, depth {}, stencil {}", format.red, format.green, format.blue,
                                 format.alpha, format.depth, format.stencil);
  if (format.samples > 0) text += fmt::format(", {} samples", format.samples);
  if (format.accumulation > 0) text += fmt::format(", accumulation {}", format.accumulation);
  if (format.srgb) text += ", sRGB";
  return text + (format.double_buffered ? ", double-buffered" : ", single-buffered");
}

std::string to_string(const fb::ContextT& context) {
  std::string text = context.profile == fb::Profile::es ? "OpenGL ES" : "OpenGL";
  // 1.0 is what a program asks for by not asking.
  if (context.major_version > 1 || context.minor_version > 0) {
    text += fmt::format(" {}.{}", context.major_version, context.minor_version);
  }
  if (context.profile == fb::Profile::core) text += " core";
  if (context.forward_compatible) text += " forward-compatible";
  return text + (context.window_system == fb::WindowSystem::egl ? " on EGL" : " on GLX");
}

std::string to_string(const fb::SurfaceT& surface) {
  return fmt::format("{}x{} {}, {}", surface.width, surface.height,
                     surface.kind == fb::SurfaceKind::window ? "window" : "offscreen", to_string(*surface.format));
}

}  // namespace glreel
