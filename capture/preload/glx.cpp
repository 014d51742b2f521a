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

std::optional<unsigned> age_of(const Drawable& drawable) {
  Display* display = display_of(drawable);
  const char* extensions = GLREEL_REAL(glXQueryExtensionsString, display, DefaultScreen(display));
  if (!extensions || !std::strstr(extensions, "GLX_EXT_buffer_age")) return std::nullopt;
  return query_drawable(drawable, GLX_BACK_BUFFER_AGE_EXT);
}

Drawable drawable_of(Display* display, GLXDrawable id) {
  static constexpr Drawable::Queries queries{describe, measure, age_of};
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

/// AMD's, which draw on framebuffer objects alone.
GLXContext created_without_config(GLXContext context, GLXContext shared_with, const int* attributes = nullptr) {
  return created(context, shared_with, nullptr, nullptr, attributes);
}

using Procedure = void (*)();

Procedure wrapped(const GLubyte* name, Procedure real) {
  return reinterpret_cast<Procedure>(substitute(reinterpret_cast<const char*>(name), reinterpret_cast<void*>(real)));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
GLREEL_WRAPPER GLXContext wrap_glXCreateContext(Display* display, XVisualInfo* visual, GLXContext share, Bool direct) {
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

GLREEL_WRAPPER GLXContext wrap_glXCreateNewContext(Display* display, GLXFBConfig config, int type, GLXContext share,
                                                   Bool direct) {
  return created(GLREEL_REAL(glXCreateNewContext, display, config, type, share, direct), share, display, config);
}

GLREEL_WRAPPER GLXContext wrap_glXCreateContextWithConfigSGIX(Display* display, GLXFBConfig config, int type,
                                                              GLXContext share, Bool direct) {
  return created(GLREEL_REAL(glXCreateContextWithConfigSGIX, display, config, type, share, direct), share, display,
                 config);
}

GLREEL_WRAPPER GLXContext wrap_glXCreateContextAttribsARB(Display* display, GLXFBConfig config, GLXContext share,
                                                          Bool direct, const int* attributes) {
  return created(GLREEL_REAL(glXCreateContextAttribsARB, display, config, share, direct, attributes), share, display,
                 config, attributes);
}

GLREEL_WRAPPER GLXContext wrap_glXCreateAssociatedContextAMD(unsigned gpu, GLXContext share) {
  return created_without_config(GLREEL_REAL(glXCreateAssociatedContextAMD, gpu, share), share);
}

GLREEL_WRAPPER GLXContext wrap_glXCreateAssociatedContextAttribsAMD(unsigned gpu, GLXContext share,
                                                                    const int* attributes) {
  return created_without_config(GLREEL_REAL(glXCreateAssociatedContextAttribsAMD, gpu, share, attributes), share,
                                attributes);
}

GLREEL_WRAPPER Bool wrap_glXDeleteAssociatedContextAMD(GLXContext context) {
  note_context_destroyed(context);
  return GLREEL_REAL(glXDeleteAssociatedContextAMD, context);
}

GLREEL_WRAPPER void wrap_glXFreeContextEXT(Display* display, GLXContext context) {
  note_context_destroyed(context);
  GLREEL_REAL(glXFreeContextEXT, display, context);
}

GLREEL_WRAPPER void wrap_glXDestroyContext(Display* display, GLXContext context) {
  note_context_destroyed(context);
  GLREEL_REAL(glXDestroyContext, display, context);
}

GLREEL_WRAPPER GLXWindow wrap_glXCreateWindow(Display* display, GLXFBConfig config, Window window,
                                              const int* attributes) {
  const GLXWindow id = GLREEL_REAL(glXCreateWindow, display, config, window, attributes);
  const KeepErrno keep_errno;
  if (id != 0) GlxWindows::all().add(id, {window, format_of(display, config)});
  return id;
}

GLREEL_WRAPPER void wrap_glXDestroyWindow(Display* display, GLXWindow window) {
  note_surface_destroyed(drawable_of(display, window));
  GlxWindows::all().remove(window);
  GLREEL_REAL(glXDestroyWindow, display, window);
}

GLREEL_WRAPPER void wrap_glXDestroyPbuffer(Display* display, GLXPbuffer pbuffer) {
  note_surface_destroyed(drawable_of(display, pbuffer));
  GLREEL_REAL(glXDestroyPbuffer, display, pbuffer);
}

GLREEL_WRAPPER void wrap_glXDestroyGLXPbufferSGIX(Display* display, GLXPbufferSGIX pbuffer) {
  note_surface_destroyed(drawable_of(display, pbuffer));
  GLREEL_REAL(glXDestroyGLXPbufferSGIX, display, pbuffer);
}

GLREEL_WRAPPER void wrap_glXDestroyPixmap(Display* display, GLXPixmap pixmap) {
  note_surface_destroyed(drawable_of(display, pixmap));
  GLREEL_REAL(glXDestroyPixmap, display, pixmap);
}

GLREEL_WRAPPER void wrap_glXDestroyGLXPixmap(Display* display, GLXPixmap pixmap) {
  note_surface_destroyed(drawable_of(display, pixmap));
  GLREEL_REAL(glXDestroyGLXPixmap, display, pixmap);
}

GLREEL_WRAPPER Bool wrap_glXMakeAssociatedContextCurrentAMD(GLXContext context) {
  return make_current(nullptr, 0, 0, context, [=] { return GLREEL_REAL(glXMakeAssociatedContextCurrentAMD, context); });
}

GLREEL_WRAPPER Bool wrap_glXMakeCurrent(Display* display, GLXDrawable drawable, GLXContext context) {
  return make_current(display, drawable, drawable, context,
                      [=] { return GLREEL_REAL(glXMakeCurrent, display, drawable, context); });
}

GLREEL_WRAPPER Bool wrap_glXMakeContextCurrent(Display* display, GLXDrawable draw, GLXDrawable read,
                                               GLXContext context) {
  return make_current(display, draw, read, context,
                      [=] { return GLREEL_REAL(glXMakeContextCurrent, display, draw, read, context); });
}

GLREEL_WRAPPER Bool wrap_glXMakeCurrentReadSGI(Display* display, GLXDrawable draw, GLXDrawable read,
                                               GLXContext context) {
  return make_current(display, draw, read, context,
                      [=] { return GLREEL_REAL(glXMakeCurrentReadSGI, display, draw, read, context); });
}

GLREEL_WRAPPER void wrap_glXSwapBuffers(Display* display, GLXDrawable drawable) {
  spool::OpenCall& open = note_swap(drawable_of(display, drawable));
  GLREEL_REAL(glXSwapBuffers, display, drawable);
  leave_call(open);
}

GLREEL_WRAPPER std::int64_t wrap_glXSwapBuffersMscOML(Display* display, GLXDrawable drawable, std::int64_t target,
                                                      std::int64_t divisor, std::int64_t remainder) {
  spool::OpenCall& open = note_swap(drawable_of(display, drawable));
  const std::int64_t count = GLREEL_REAL(glXSwapBuffersMscOML, display, drawable, target, divisor, remainder);
  leave_call(open);
  return count;
}

GLREEL_WRAPPER void wrap_glXCopySubBufferMESA(Display* display, GLXDrawable drawable, int x, int y, int width,
                                              int height) {
  spool::OpenCall& open = note_copy_to_screen(drawable_of(display, drawable), std::array{x, y, width, height},
                                              "the rectangle of glXCopySubBufferMESA");
  GLREEL_REAL(glXCopySubBufferMESA, display, drawable, x, y, width, height);
  leave_call(open);
}

GLREEL_WRAPPER void wrap_glXWaitGL() {
  if (recording()) present_front_buffer();
  GLREEL_REAL(glXWaitGL);
}

GLREEL_WRAPPER void wrap_glXUseXFont(Font font, int first, int count, int first_list) {
  GLREEL_REAL(glXUseXFont, font, first, count, first_list);
  if (recording()) record_x_font(GLREEL_REAL(glXGetCurrentDisplay), font, first, count, first_list);
}

// These change pictures in ways that a trace cannot hold.
GLREEL_WRAPPER void wrap_glXCopyContext(Display* display, GLXContext from, GLXContext to, unsigned long mask) {
  record_unsupported("glXCopyContext");
  GLREEL_REAL(glXCopyContext, display, from, to, mask);
}

GLREEL_WRAPPER void wrap_glXBindTexImageEXT(Display* display, GLXDrawable drawable, int buffer, const int* attributes) {
  record_unsupported("glXBindTexImageEXT");
  GLREEL_REAL(glXBindTexImageEXT, display, drawable, buffer, attributes);
}

GLREEL_WRAPPER void wrap_glXBlitContextFramebufferAMD(GLXContext to, GLint x0, GLint y0, GLint x1, GLint y1,
                                                      GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
                                                      GLbitfield mask, GLenum filter) {
  record_unsupported("glXBlitContextFramebufferAMD");
  GLREEL_REAL(glXBlitContextFramebufferAMD, to, x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
}

GLREEL_WRAPPER void wrap_glXCopyBufferSubDataNV(Display* display, GLXContext from, GLXContext to, GLenum from_target,
                                                GLenum to_target, GLintptr from_offset, GLintptr to_offset,
                                                GLsizeiptr size) {
  record_unsupported("glXCopyBufferSubDataNV");
  GLREEL_REAL(glXCopyBufferSubDataNV, display, from, to, from_target, to_target, from_offset, to_offset, size);
}

GLREEL_WRAPPER void wrap_glXNamedCopyBufferSubDataNV(Display* display, GLXContext from, GLXContext to,
                                                     GLuint from_buffer, GLuint to_buffer, GLintptr from_offset,
                                                     GLintptr to_offset, GLsizeiptr size) {
  record_unsupported("glXNamedCopyBufferSubDataNV");
  GLREEL_REAL(glXNamedCopyBufferSubDataNV, display, from, to, from_buffer, to_buffer, from_offset, to_offset, size);
}

GLREEL_WRAPPER void wrap_glXCopyImageSubDataNV(Display* display, GLXContext from, GLuint name, GLenum target,
                                               GLint level, GLint x, GLint y, GLint z, GLXContext to, GLuint to_name,
                                               GLenum to_target, GLint to_level, GLint to_x, GLint to_y, GLint to_z,
                                               GLsizei width, GLsizei height, GLsizei depth) {
  record_unsupported("glXCopyImageSubDataNV");
  GLREEL_REAL(glXCopyImageSubDataNV, display, from, name, target, level, x, y, z, to, to_name, to_target, to_level,
              to_x, to_y, to_z, width, height, depth);
}

GLREEL_WRAPPER Procedure wrap_glXGetProcAddress(const GLubyte* name) {
  return wrapped(name, GLREEL_REAL(glXGetProcAddress, name));
}

GLREEL_WRAPPER Procedure wrap_glXGetProcAddressARB(const GLubyte* name) {
  return wrapped(name, GLREEL_REAL(glXGetProcAddressARB, name));
}
// NOLINTEND(readability-identifier-naming)

std::span<const NamedWrapper> glx_wrappers() {
  static const std::array wrappers = {GLREEL_NAMED(glXCreateContext),
                                      GLREEL_NAMED(glXCreateNewContext),
                                      GLREEL_NAMED(glXCreateContextWithConfigSGIX),
                                      GLREEL_NAMED(glXCreateContextAttribsARB),
                                      GLREEL_NAMED(glXCreateAssociatedContextAMD),
                                      GLREEL_NAMED(glXCreateAssociatedContextAttribsAMD),
                                      GLREEL_NAMED(glXDeleteAssociatedContextAMD),
                                      GLREEL_NAMED(glXFreeContextEXT),
                                      GLREEL_NAMED(glXDestroyContext),
                                      GLREEL_NAMED(glXCreateWindow),
                                      GLREEL_NAMED(glXDestroyWindow),
                                      GLREEL_NAMED(glXDestroyPbuffer),
                                      GLREEL_NAMED(glXDestroyGLXPbufferSGIX),
                                      GLREEL_NAMED(glXDestroyPixmap),
                                      GLREEL_NAMED(glXDestroyGLXPixmap),
                                      GLREEL_NAMED(glXMakeAssociatedContextCurrentAMD),
                                      GLREEL_NAMED(glXMakeCurrent),
                                      GLREEL_NAMED(glXMakeContextCurrent),
                                      GLREEL_NAMED(glXMakeCurrentReadSGI),
                                      GLREEL_NAMED(glXSwapBuffers),
                                      GLREEL_NAMED(glXSwapBuffersMscOML),
                                      GLREEL_NAMED(glXCopySubBufferMESA),
                                      GLREEL_NAMED(glXWaitGL),
                                      GLREEL_NAMED(glXUseXFont),
                                      GLREEL_NAMED(glXGetProcAddress),
                                      GLREEL_NAMED(glXGetProcAddressARB),
                                      GLREEL_NAMED(glXBindTexImageEXT),
                                      GLREEL_NAMED(glXBlitContextFramebufferAMD),
                                      GLREEL_NAMED(glXCopyBufferSubDataNV),
                                      GLREEL_NAMED(glXCopyContext),
                                      GLREEL_NAMED(glXCopyImageSubDataNV),
                                      GLREEL_NAMED(glXNamedCopyBufferSubDataNV)};
  return wrappers;
}

}  // namespace glreel::capture
