// GLES on an EGL pbuffer, with no window system at all.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>

#include "tests/loaders/bars.h"

int main() {
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count);
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  eglInitialize(display, nullptr, nullptr);
  EGLConfig config = nullptr;
  eglChooseConfig(display,
                  std::array{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_ALPHA_SIZE,
                             8, EGL_NONE}
                      .data(),
                  &config, 1, &count);
  EGLSurface surface =
      eglCreatePbufferSurface(display, config, std::array{EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE}.data());
  EGLContext context =
      eglCreateContext(display, config, EGL_NO_CONTEXT, std::array{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}.data());
  if (!eglMakeCurrent(display, surface, surface, context)) return 1;
  for (int frame = 0; frame < 3; ++frame) {
    draw_bar(frame);
    if (eglGetError() != EGL_SUCCESS) return 1;
    eglSwapBuffers(display, surface);
  }
}
