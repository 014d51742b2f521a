// The wrappers of GLX.
#define GLX_GLXEXT_PROTOTYPES

#include <map>
#include <mutex>

#include "capture/preload/hooks.h"
#include "capture/preload/lookup.h"
#include "capture/preload/real_functions.h"
#include "capture/preload/record.h"
#include "capture/preload/window_system.h"
#include "capture/preload/x_fonts.h"
#include "driver/config_formats.h"

#include <X11/Xlib-xcb.h>

namespace glreel::capture {
namespace {

fb::FormatT format_of(Display* display, GLXFBConfig config) {
  return driver::glx_format([=](int attribute) {
    int value = 0;
    GLREEL_REAL(glXGetFBConfigAttrib, display, config, attribute, &value);
    return value;
  });
}

struct GlxWindow {
  Window window = 0;
  std::optional<fb::FormatT> format;
};

/// What glXCreateWindow has made. Any other drawable stands for itself.
class GlxWindows {
 public:
  static GlxWindows& all() {
    static auto* const windows = new GlxWindows;
    return *windows;
  }
  void add(GLXWindow id, const GlxWindow& window) {
    const std::lock_guard lock(mutex_);
    windows_[id] = window;
  }
  void remove(GLXWindow id) {
    const std::lock_guard lock(mutex_);
    windows_.erase(id);
  }
  GlxWindow find(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    return windows_.contains(id) ? windows_[id] : GlxWindow{id, std::nullopt};
  }

 private:
  std::mutex mutex_;
  std::map<GLXWindow, GlxWindow> windows_;
};

Display* display_of(const Drawable& drawable) { return static_cast<Display*>(drawable.display); }

/// Through XCB, because an error of Xlib's would go to the program's handler, which by default ends it.
template <typename Cookie, typename Reply>
std::optional<Reply> ask_server(const Drawable& drawable, Cookie (*request)(xcb_connection_t*, std::uint32_t),
                                Reply* (*await)(xcb_connection_t*, Cookie, xcb_generic_error_t**)) {
  xcb_connection_t* connection = GLREEL_FROM("libX11-xcb.so.1", XGetXCBConnection)(display_of(drawable));
  xcb_generic_error_t* error = nullptr;
  Reply* reply = await(connection, request(connection, GlxWindows::all().find(drawable.handle).window), &error);
  const std::optional<Reply> answer = reply ? std::optional(*reply) : std::nullopt;
  free(reply);
  free(error);
  return answer;
}

unsigned query_drawable(const Drawable& drawable, int attribute) {
  unsigned value = 0;
  GLREEL_REAL(glXQueryDrawable, display_of(drawable), drawable.handle, attribute, &value);
  return value;
}

std::optional<Size> measure(const Drawable& drawable) {
  const auto geometry = ask_server(drawable, GLREEL_FROM("libxcb.so.1", xcb_get_geometry),
                                   GLREEL_FROM("libxcb.so.1", xcb_get_geometry_reply));
  return geometry ? std::optional(Size{geometry->width, geometry->height}) : std::nullopt;
}

std::optional<fb::FormatT> queried_format(const Drawable& drawable) {
  Display* display = display_of(drawable);
  const std::array<int, 3> wanted = {GLX_FBCONFIG_ID, static_cast<int>(query_drawable(drawable, GLX_FBCONFIG_ID)), 0};
  int count = 0;
  GLXFBConfig* configs = GLREEL_REAL(glXChooseFBConfig, display, DefaultScreen(display), wanted.data(), &count);
  auto format = count > 0 ? std::optional(format_of(display, *configs)) : std::nullopt;
  free(configs);
  return format;
}

fb::SurfaceT describe(const Drawable& drawable, const fb::ContextT& context) {
  fb::SurfaceT surface;
  auto format = GlxWindows::all().find(drawable.handle).format;
  if (!ask_server(drawable, GLREEL_FROM("libxcb.so.1", xcb_get_window_attributes),
                  GLREEL_FROM("libxcb.so.1", xcb_get_window_attributes_reply))) {
    surface.kind = fb::SurfaceKind::offscreen;
    surface.width = query_drawable(drawable, GLX_WIDTH);
    surface.height = query_drawable(drawable, GLX_HEIGHT);
  } else if (!format && context.format) {
    // A plain X window gets its buffers from the first context that draws on it.
    format = *context.format;
  }
  if (!format) format = queried_format(drawable);
  surface.format = std::make_unique<fb::FormatT>(format.value_or(context.format ? *context.format : fb::FormatT{}));
  return surface;
}

Drawable drawable_of(Display* display, GLXDrawable id) {
  static constexpr Drawable::Queries queries{describe, measure};
  return {&queries, display, id};
}

fb::ContextT requested(const int* attributes) {
  fb::ContextT context;
  int profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
  for (; attributes && attributes[0] != 0; attributes += 2) {
    const int value = attributes[1];
    if (attributes[0] == GLX_CONTEXT_MAJOR_VERSION_ARB) context.major_version = value;
    if (attributes[0] == GLX_CONTEXT_MINOR_VERSION_ARB) context.minor_version = value;
    if (attributes[0] == GLX_CONTEXT_PROFILE_MASK_ARB) profile = value;
    if (attributes[0] != GLX_CONTEXT_FLAGS_ARB) continue;
    context.forward_compatible = (value & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB) != 0;
    context.debug = (value & GLX_CONTEXT_DEBUG_BIT_ARB) != 0;
    context.robust = (value & GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB) != 0;
  }
  context.profile = desktop_profile(context, profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB);
  if (profile == GLX_CONTEXT_ES_PROFILE_BIT_EXT) context.profile = fb::Profile::es;
  return context;
}

GLXContext created(GLXContext context, GLXContext shared_with, Display* display, GLXFBConfig config,
                   const int* attributes = nullptr) {
  if (!context) return context;
  const KeepErrno keep_errno;
  fb::ContextT description = requested(attributes);
  if (config) description.format = std::make_unique<fb::FormatT>(format_of(display, config));
  note_context_created(context, shared_with, std::move(description));
  return context;
}

template <typename Switch>
Bool make_current(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext context, Switch real_switch) {
  // Leaving a context or a drawable flushes it.
  if (recording() && (GLREEL_REAL(glXGetCurrentContext) != context || GLREEL_REAL(glXGetCurrentDrawable) != draw))
    present_front_buffer();
  const Bool result = real_switch();
  if (result) note_current(context, drawable_of(display, draw), drawable_of(display, read));
  return result;
}

using Procedure = void (*)();

Procedure wrapped(const GLubyte* name, Procedure real) {
  return reinterpret_cast<Procedure>(substitute(reinterpret_cast<const char*>(name), reinterpret_cast<void*>(real)));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
GLREEL_EXPORT GLXContext glXCreateContext(Display* display, XVisualInfo* visual, GLXContext share, Bool direct) {
  GLXContext context = GLREEL_REAL(glXCreateContext, display, visual, share, direct);
  if (!context) return context;
  const KeepErrno keep_errno;
  fb::ContextT description;
  description.format = std::make_unique<fb::FormatT>(driver::glx_format([=](int attribute) {
    int value = 0;
    GLREEL_REAL(glXGetConfig, display, visual, attribute, &value);
    return value;
  }));
  note_context_created(context, share, std::move(description));
  return context;
}

GLREEL_EXPORT GLXContext glXCreateNewContext(Display* display, GLXFBConfig config, int type, GLXContext share,
                                             Bool direct) {
  return created(GLREEL_REAL(glXCreateNewContext, display, config, type, share, direct), share, display, config);
}

GLREEL_EXPORT GLXContext glXCreateContextWithConfigSGIX(Display* display, GLXFBConfig config, int type,
                                                        GLXContext share, Bool direct) {
  return created(GLREEL_REAL(glXCreateContextWithConfigSGIX, display, config, type, share, direct), share, display,
                 config);
}

GLREEL_EXPORT GLXContext glXCreateContextAttribsARB(Display* display, GLXFBConfig config, GLXContext share, Bool direct,
                                                    const int* attributes) {
  return created(GLREEL_REAL(glXCreateContextAttribsARB, display, config, share, direct, attributes), share, display,
                 config, attributes);
}

GLREEL_EXPORT void glXDestroyContext(Display* display, GLXContext context) {
  note_context_destroyed(context);
  GLREEL_REAL(glXDestroyContext, display, context);
}

GLREEL_EXPORT GLXWindow glXCreateWindow(Display* display, GLXFBConfig config, Window window, const int* attributes) {
  const GLXWindow id = GLREEL_REAL(glXCreateWindow, display, config, window, attributes);
  const KeepErrno keep_errno;
  if (id != 0) GlxWindows::all().add(id, {window, format_of(display, config)});
  return id;
}

GLREEL_EXPORT void glXDestroyWindow(Display* display, GLXWindow window) {
  note_surface_destroyed(drawable_of(display, window));
  GlxWindows::all().remove(window);
  GLREEL_REAL(glXDestroyWindow, display, window);
}

GLREEL_EXPORT void glXDestroyPbuffer(Display* display, GLXPbuffer pbuffer) {
  note_surface_destroyed(drawable_of(display, pbuffer));
  GLREEL_REAL(glXDestroyPbuffer, display, pbuffer);
}

GLREEL_EXPORT Bool glXMakeCurrent(Display* display, GLXDrawable drawable, GLXContext context) {
  return make_current(display, drawable, drawable, context,
                      [=] { return GLREEL_REAL(glXMakeCurrent, display, drawable, context); });
}

GLREEL_EXPORT Bool glXMakeContextCurrent(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext context) {
  return make_current(display, draw, read, context,
                      [=] { return GLREEL_REAL(glXMakeContextCurrent, display, draw, read, context); });
}

GLREEL_EXPORT Bool glXMakeCurrentReadSGI(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext context) {
  return make_current(display, draw, read, context,
                      [=] { return GLREEL_REAL(glXMakeCurrentReadSGI, display, draw, read, context); });
}

GLREEL_EXPORT void glXSwapBuffers(Display* display, GLXDrawable drawable) {
  spool::OpenCall& open = note_swap(drawable_of(display, drawable));
  GLREEL_REAL(glXSwapBuffers, display, drawable);
  leave_call(open);
}

GLREEL_EXPORT void glXWaitGL() {
  if (recording()) present_front_buffer();
  GLREEL_REAL(glXWaitGL);
}

GLREEL_EXPORT void glXUseXFont(Font font, int first, int count, int first_list) {
  GLREEL_REAL(glXUseXFont, font, first, count, first_list);
  if (recording()) record_x_font(GLREEL_REAL(glXGetCurrentDisplay), font, first, count, first_list);
}

// These three change pictures in ways that a trace cannot hold.
GLREEL_EXPORT void glXCopyContext(Display* display, GLXContext from, GLXContext to, unsigned long mask) {
  record_unsupported("glXCopyContext");
  GLREEL_REAL(glXCopyContext, display, from, to, mask);
}

GLREEL_EXPORT void glXBindTexImageEXT(Display* display, GLXDrawable drawable, int buffer, const int* attributes) {
  record_unsupported("glXBindTexImageEXT");
  GLREEL_REAL(glXBindTexImageEXT, display, drawable, buffer, attributes);
}

GLREEL_EXPORT void glXCopySubBufferMESA(Display* display, GLXDrawable drawable, int x, int y, int width, int height) {
  record_unsupported("glXCopySubBufferMESA");
  GLREEL_REAL(glXCopySubBufferMESA, display, drawable, x, y, width, height);
}

GLREEL_EXPORT Procedure glXGetProcAddress(const GLubyte* name) {
  return wrapped(name, GLREEL_REAL(glXGetProcAddress, name));
}

GLREEL_EXPORT Procedure glXGetProcAddressARB(const GLubyte* name) {
  return wrapped(name, GLREEL_REAL(glXGetProcAddressARB, name));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

std::span<const NamedWrapper> glx_wrappers() {
  static const std::array wrappers = {GLREEL_NAMED(glXCreateContext),
                                      GLREEL_NAMED(glXCreateNewContext),
                                      GLREEL_NAMED(glXCreateContextWithConfigSGIX),
                                      GLREEL_NAMED(glXCreateContextAttribsARB),
                                      GLREEL_NAMED(glXDestroyContext),
                                      GLREEL_NAMED(glXCreateWindow),
                                      GLREEL_NAMED(glXDestroyWindow),
                                      GLREEL_NAMED(glXDestroyPbuffer),
                                      GLREEL_NAMED(glXMakeCurrent),
                                      GLREEL_NAMED(glXMakeContextCurrent),
                                      GLREEL_NAMED(glXMakeCurrentReadSGI),
                                      GLREEL_NAMED(glXSwapBuffers),
                                      GLREEL_NAMED(glXWaitGL),
                                      GLREEL_NAMED(glXUseXFont),
                                      GLREEL_NAMED(glXCopyContext),
                                      GLREEL_NAMED(glXBindTexImageEXT),
                                      GLREEL_NAMED(glXCopySubBufferMESA),
                                      GLREEL_NAMED(glXGetProcAddress),
                                      GLREEL_NAMED(glXGetProcAddressARB)};
  return wrappers;
}

}  // namespace glreel::capture
