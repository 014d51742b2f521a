#include "replay/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>

#include "schema/error.h"
#include "schema/gl_types.h"
#include "schema/version_string.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace glreel::replay {
namespace {

template <typename Function>
Function egl_function(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> egl_devices() {
  const auto query = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  std::vector<EGLDeviceEXT> devices(32);
  EGLint count = 0;
  if (query) query(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  return devices;
}

/// EGL has one for each device, shared by the whole process, so it stays initialised. Null if it does not work.
EGLDisplay open_display(EGLDeviceEXT device) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  return eglInitialize(display, nullptr, nullptr) ? display : nullptr;
}

/// As the documents of libglvnd, Mesa and NVIDIA's driver give them.
std::vector<std::pair<std::string, std::string>> glx_environment_for(EGLDeviceEXT device, std::string_view driver) {
  if (driver.starts_with("NVIDIA"))
    return {{"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}, {"__NV_PRIME_RENDER_OFFLOAD", "1"}};
  if (!driver.starts_with("Mesa")) return {};
  const char* node =
      egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_DRM_DEVICE_FILE_EXT);
  if (!node) return {{"__GLX_VENDOR_LIBRARY_NAME", "mesa"}, {"LIBGL_ALWAYS_SOFTWARE", "1"}};
  std::error_code ignored;
  const auto card = "/sys/class/drm" / std::filesystem::path(node).filename() / "device";
  std::string address = std::filesystem::canonical(card, ignored).filename();
  std::ranges::replace_if(
      address, [](char letter) { return letter == ':' || letter == '.'; }, '_');
  return {{"__GLX_VENDOR_LIBRARY_NAME", "mesa"}, {"DRI_PRIME", "pci-" + address}};
}

/// Only a context tells the renderer's name.
std::optional<Device> describe(EGLDeviceEXT device) {
  EGLDisplay display = open_display(device);
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = display ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr) : nullptr;
  if (!context) return std::nullopt;
  std::optional<Device> described;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    const auto text = [](GLenum name) {
      return reinterpret_cast<const char*>(egl_function<decltype(&glGetString)>("glGetString")(name));
    };
    const std::string_view driver = driver_in(text(GL_VERSION));
    described = {text(GL_RENDERER), std::string(driver), display, glx_environment_for(device, driver)};
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display, context);
  return described;
}

/// Without what Mesa adds in brackets, which changes with each update of the system.
std::string_view model_of(std::string_view renderer) { return renderer.substr(0, renderer.find(" (")); }

Device named_device(const std::string& name) {
  const std::vector<Device> devices = list_devices();
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error == std::errc() && end == name.data() + name.size() && number < devices.size()) return devices[number];
  const auto found = std::ranges::find_if(devices, [&name](const Device& device) {
    // A digit alone is a number, though most names have it. Several may be a model's.
    return name.size() > 1 && strcasestr((device.renderer + " " + device.driver).c_str(), name.c_str());
  });
  if (found == devices.end()) throw Error(fmt::format("there is no device {:?}; choose one of: glreel devices", name));
  return *found;
}

}  // namespace

std::vector<Device> list_devices() {
  std::vector<Device> devices;
  for (EGLDeviceEXT device : egl_devices()) {
    if (auto described = describe(device)) devices.push_back(std::move(*described));
  }
  return devices;
}

std::optional<Device> choose_device(std::string_view recorded_renderer) {
  if (const char* name = getenv(device_variable); name && *name) return named_device(name);
  const std::vector<EGLDeviceEXT> devices = recorded_renderer.empty() ? std::vector<EGLDeviceEXT>() : egl_devices();
  if (devices.size() < 2) return std::nullopt;
  std::optional<Device> alike;
  for (EGLDeviceEXT device : devices) {
    auto described = describe(device);
    if (described && described->renderer == recorded_renderer) return described;
    if (described && !alike && model_of(described->renderer) == model_of(recorded_renderer))
      alike = std::move(described);
  }
  return alike;
}

void* open_first_device() {
  for (EGLDeviceEXT device : egl_devices()) {
    if (EGLDisplay display = open_display(device)) return display;
  }
  throw Error("no EGL driver works here; install one, such as Mesa's (Debian: libegl-mesa0 libgl1-mesa-dri)");
}

}  // namespace glreel::replay
