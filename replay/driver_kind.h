// Which driver the current context belongs to, as far as that changes how replay has to go about its work.
#pragma once

#include <string_view>

#include "driver/features.h"

namespace glreel::replay {

enum class DriverKind : std::uint8_t {
  mesa_hardware,
  mesa_software,
  other,
};

inline DriverKind driver_kind(std::string_view renderer, std::string_view version) {
  if (version.find("Mesa") == std::string_view::npos) return DriverKind::other;
  const bool is_software = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
  return is_software ? DriverKind::mesa_software : DriverKind::mesa_hardware;
}

/// Not between glBegin and glEnd.
inline DriverKind query_driver_kind() {
  return driver_kind(driver::get_string(GL_RENDERER), driver::get_string(GL_VERSION));
}

}  // namespace glreel::replay
