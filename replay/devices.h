// The GPUs and software renderers that EGL offers, and the choice among them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace glreel::replay {

/// A device's number, or a part of its name. In the environment, so that the inspector's workers get it too.
inline constexpr const char* device_variable = "GLREEL_DEVICE";

struct Device {
  std::string renderer;     // GL_RENDERER
  std::string driver;       // its name and release
  void* display = nullptr;  // of EGL, initialised
  /// The variables that make GLX take it.
  std::vector<std::pair<std::string, std::string>> glx_environment;
};

/// Those that work, GPUs first. It has to start each driver.
std::vector<Device> list_devices();
/// The one that device_variable names, or else the one that is most like the recorded one. Nothing if there is no
/// choice to make, or none is like it. Throws Error if the variable names none.
std::optional<Device> choose_device(std::string_view recorded_renderer);
/// Of the first that works. Throws Error if none does.
void* open_first_device();

}  // namespace glreel::replay
