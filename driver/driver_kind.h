// Which driver the current context belongs to, as far as that changes how glreel has to go about its work.
#pragma once

#include <string_view>

#include "driver/features.h"

namespace glreel::driver {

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

/// How a driver treats the front buffer of a window, which no query tells.
enum class FrontBuffer : std::uint8_t {
  as_specified,
  /// A swap goes straight to the screen, and leaves the front buffer as it was.
  passed_by,
  /// Each time that it is shown, it becomes whichever image of a Vulkan swap chain is free.
  replaced,
};

inline FrontBuffer front_buffer_of(std::string_view renderer) {
  if (renderer.starts_with("zink")) return FrontBuffer::replaced;
  return renderer.starts_with("llvmpipe") ? FrontBuffer::passed_by : FrontBuffer::as_specified;
}

/// Not between glBegin and glEnd.
inline DriverKind query_driver_kind() { return driver_kind(get_string(GL_RENDERER), get_string(GL_VERSION)); }

}  // namespace glreel::driver
