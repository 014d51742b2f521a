// Adds a stripe in each frame to a GLX window, and prints after each which stripes the screen shows.
// `presenting HOW`: "swap", "oml" and "copy" clear only once, and present by glXSwapBuffers, glXSwapBuffersMscOML or
// glXCopySubBufferMESA. "aged" swaps, and draws all that its back buffer has missed.
#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

#include <array>
#include <chrono>
#include <cstring>
#include <string>
#include <thread>

#include "tests/support/lacking.h"

namespace {

constexpr int stripes = 8;
constexpr int stripe_width = 8;

template <typename Function>
Function find(const char* name) {
  return reinterpret_cast<Function>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)));
}

std::string shown_stripes(Display* display, Window window) {
  XImage* row = XGetImage(display, window, 0, 0, stripes * stripe_width, 1, AllPlanes, ZPixmap);
  std::string shown;
  for (int stripe = 0; stripe < stripes; ++stripe)
    shown += (XGetPixel(row, stripe * stripe_width, 0) & 0xFF) != 0 ? '#' : '.';
  XDestroyImage(row);
  return shown;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string how = argv[1];
  Display* display = XOpenDisplay(nullptr);
  const auto has = [display](const char* name) { return std::strstr(glXQueryExtensionsString(display, 0), name); };
  if (how == "copy" && !has("GLX_MESA_copy_sub_buffer")) exit_for_lack_of("GLX_MESA_copy_sub_buffer");
  if (how == "oml" && !has("GLX_OML_sync_control")) exit_for_lack_of("GLX_OML_sync_control");
  XVisualInfo* visual = glXChooseVisual(display, 0, std::array{GLX_RGBA, GLX_DOUBLEBUFFER, 0}.data());
  XSetWindowAttributes attributes{};
  attributes.colormap = XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
  const Window window = XCreateWindow(display, DefaultRootWindow(display), 0, 0, stripes * stripe_width, 16, 0,
                                      visual->depth, InputOutput, visual->visual, CWColormap, &attributes);
  XMapWindow(display, window);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, nullptr, True));
  for (unsigned frame = 0; frame < stripes; ++frame) {
    unsigned age = frame > 0 && how != "aged" ? 1 : 0;
    if (how == "aged" && has("GLX_EXT_buffer_age")) glXQueryDrawable(display, window, GLX_BACK_BUFFER_AGE_EXT, &age);
    if (age == 0) glClear(GL_COLOR_BUFFER_BIT);
    glRectd(age == 0 ? -1 : (frame + 1 - age) / 4.0 - 1, -1, (frame + 1) / 4.0 - 1, 1);
    if (how == "oml") {
      find<PFNGLXSWAPBUFFERSMSCOMLPROC>("glXSwapBuffersMscOML")(display, window, 0, 0, 0);
    } else if (how == "copy") {
      find<PFNGLXCOPYSUBBUFFERMESAPROC>("glXCopySubBufferMESA")(display, window, 0, 0, stripes * stripe_width, 16);
    } else {
      glXSwapBuffers(display, window);
    }
    glFinish();
    // A swap chain presents on a thread of its own.
    std::string shown;
    for (int tries = 0; tries < 2000 && (shown = shown_stripes(display, window))[frame] != '#'; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    std::puts(shown.c_str());
  }
}
