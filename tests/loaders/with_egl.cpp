// GLES through EGL: on a Wayland surface if there is a compositor, and otherwise on a pbuffer with no window system.
#define EGL_NO_X11
#include <wayland-client.h>
#include <wayland-egl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "tests/loaders/bars.h"
#include "tests/support/lacking.h"

namespace {

wl_egl_window* new_window(wl_display* wayland) {
  static wl_compositor* compositor = nullptr;
  static constexpr wl_registry_listener listener = {
      [](void*, wl_registry* registry, std::uint32_t name, const char* kind, std::uint32_t) {
        if (kind != std::string_view("wl_compositor")) return;
        compositor = static_cast<wl_compositor*>(wl_registry_bind(registry, name, &wl_compositor_interface, 4));
      },
      [](void*, wl_registry*, std::uint32_t) {}};
  wl_registry_add_listener(wl_display_get_registry(wayland), &listener, nullptr);
  wl_display_roundtrip(wayland);
  return wl_egl_window_create(wl_compositor_create_surface(compositor), side, side);
}

EGLDisplay open_device() {
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count);
  return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
}

}  // namespace

int main() {
  wl_display* wayland = getenv("WAYLAND_DISPLAY") ? wl_display_connect(nullptr) : nullptr;
  if (getenv("WAYLAND_DISPLAY") && !wayland) return 1;
  EGLDisplay display = wayland ? eglGetPlatformDisplay(EGL_PLATFORM_WAYLAND_KHR, wayland, nullptr) : open_device();
  if (!eglInitialize(display, nullptr, nullptr)) exit_for_lack_of(wayland ? "Wayland" : "an EGL device");
  const std::array wanted = {EGL_SURFACE_TYPE,
                             wayland ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_ES3_BIT,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  if (count == 0) exit_for_lack_of("GLES 3");
  EGLSurface surface = wayland ? eglCreatePlatformWindowSurface(display, config, new_window(wayland), nullptr)
                               : eglCreatePbufferSurface(
                                     display, config, std::array{EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE}.data());
  EGLContext context =
      eglCreateContext(display, config, EGL_NO_CONTEXT, std::array{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}.data());
  if (!eglMakeCurrent(display, surface, surface, context)) return 1;
  // The surface is never shown, so the compositor would never ask for another frame.
  eglSwapInterval(display, 0);
  for (int frame = 0; frame < 3; ++frame) {
    // An error of EGL's has to survive GL calls.
    eglQueryString(display, EGL_NONE);
    draw_bar(frame);
    if (eglGetError() != EGL_BAD_PARAMETER) return 1;
    eglSwapBuffers(display, surface);
  }
}
