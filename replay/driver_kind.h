// Which driver the current context belongs to, as far as that changes how replay has to go about its work.
#pragma once

#include <string_view>

#include "driver/gl_api.h"

namespace glreel::replay {

enum class DriverKind : std::uint8_t {
  mesa_hardware,
  mesa_software,
  mesa_null,  // takes every call and draws nothing
  other,
};

inline DriverKind driver_kind(std::string_view renderer, std::string_view version) {
  if (version.find("Mesa") == std::string_view::npos) return DriverKind::other;
  if (renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe")) return DriverKind::mesa_software;
  return renderer == "NOOP" ? DriverKind::mesa_null : DriverKind::mesa_hardware;
}

/// Not between glBegin and glEnd.
inline DriverKind query_driver_kind() {
  const auto text = [](GLenum name) {
    const auto* found = reinterpret_cast<const char*>(gl::GetString(name));
    return found ? found : "";
  };
  return driver_kind(text(GL_RENDERER), text(GL_VERSION));
}

}  // namespace glreel::replay
