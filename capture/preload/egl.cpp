// The wrappers of EGL.
#define EGL_EGLEXT_PROTOTYPES

#include "capture/preload/hooks.h"
#include "capture/preload/lookup.h"
#include "capture/preload/real_functions.h"
#include "capture/preload/record.h"
#include "capture/preload/window_system.h"
#include "driver/config_formats.h"

#include <EGL/eglext.h>

namespace glreel::capture {
namespace {

fb::FormatT format_of(EGLDisplay display, EGLConfig config) {
  return driver::egl_format([=](EGLint attribute) {
    EGLint value = 0;
    GLREEL_REAL(eglGetConfigAttrib, display, config, attribute, &value);
    return value;
  });
}

EGLint query_surface(const Drawable& drawable, EGLint attribute) {
  EGLint value = -1;
  GLREEL_REAL(eglQuerySurface, drawable.display, reinterpret_cast<EGLSurface>(drawable.handle), attribute, &value);
  return value;
}

/// An error that the program had yet to fetch when a question of the recorder's wiped it out.
GLREEL_THREAD_LOCAL EGLint held_error = EGL_SUCCESS;

std::optional<Size> measure(const Drawable& drawable) {
  if (const EGLint pending = GLREEL_REAL(eglGetError); pending != EGL_SUCCESS) held_error = pending;
  const EGLint width = query_surface(drawable, EGL_WIDTH);
  const EGLint height = query_surface(drawable, EGL_HEIGHT);
  if (width < 0 || height < 0) return std::nullopt;
  return Size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

fb::SurfaceT describe(const Drawable& drawable, const fb::ContextT& /*context*/) {
  const std::array<EGLint, 3> wanted = {EGL_CONFIG_ID, query_surface(drawable, EGL_CONFIG_ID), EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  GLREEL_REAL(eglChooseConfig, drawable.display, wanted.data(), &config, 1, &count);
  fb::SurfaceT surface;
  surface.format = std::make_unique<fb::FormatT>(format_of(drawable.display, config));
  surface.format->srgb = query_surface(drawable, EGL_GL_COLORSPACE) == EGL_GL_COLORSPACE_SRGB;
  // Only a pbuffer answers this question.
  if (query_surface(drawable, EGL_LARGEST_PBUFFER) != -1) surface.kind = fb::SurfaceKind::offscreen;
  surface.format->double_buffered = surface.kind == fb::SurfaceKind::window;
  return surface;
}

Drawable drawable_of(EGLDisplay display, EGLSurface surface) {
  static constexpr Drawable::Queries queries{describe, measure};
  return {&queries, display, reinterpret_cast<std::uintptr_t>(surface)};
}

template <typename Swap>
EGLBoolean swap_buffers(EGLDisplay display, EGLSurface surface, Swap real_swap) {
  held_error = EGL_SUCCESS;
  spool::OpenCall& open = note_swap(drawable_of(display, surface));
  const EGLBoolean result = real_swap();
  leave_call(open);
  return result;
}

fb::ContextT requested(const EGLint* attributes) {
  fb::ContextT context;
  context.window_system = fb::WindowSystem::egl;
  bool asks_for_core = true;
  for (; attributes && attributes[0] != EGL_NONE; attributes += 2) {
    const EGLint value = attributes[1];
    switch (attributes[0]) {
      case EGL_CONTEXT_MAJOR_VERSION: context.major_version = value; break;
      case EGL_CONTEXT_MINOR_VERSION: context.minor_version = value; break;
      case EGL_CONTEXT_OPENGL_PROFILE_MASK: asks_for_core = value == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT; break;
      case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE: context.forward_compatible = value != 0; break;
      case EGL_CONTEXT_OPENGL_DEBUG: context.debug = value != 0; break;
      case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
      case EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT: context.robust = value != 0; break;
      case EGL_CONTEXT_FLAGS_KHR:
        context.forward_compatible |= (value & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR) != 0;
        context.debug |= (value & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) != 0;
        context.robust |= (value & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR) != 0;
        break;
      default: break;
    }
  }
  const bool is_es = GLREEL_REAL(eglQueryAPI) == EGL_OPENGL_ES_API;
  context.profile = is_es ? fb::Profile::es : desktop_profile(context, asks_for_core);
  return context;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
GLREEL_EXPORT EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share,
                                          const EGLint* attributes) {
  EGLContext context = GLREEL_REAL(eglCreateContext, display, config, share, attributes);
  if (context == EGL_NO_CONTEXT) return context;
  const KeepErrno keep_errno;
  fb::ContextT description = requested(attributes);
  if (config != EGL_NO_CONFIG_KHR) description.format = std::make_unique<fb::FormatT>(format_of(display, config));
  note_context_created(context, share, std::move(description));
  return context;
}

GLREEL_EXPORT EGLint eglGetError() {
  const EGLint fresh = GLREEL_REAL(eglGetError);
  const EGLint held = std::exchange(held_error, EGL_SUCCESS);
  return fresh != EGL_SUCCESS ? fresh : held;
}

GLREEL_EXPORT EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
  note_context_destroyed(context);
  return GLREEL_REAL(eglDestroyContext, display, context);
}

GLREEL_EXPORT EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
  note_surface_destroyed(drawable_of(display, surface));
  return GLREEL_REAL(eglDestroySurface, display, surface);
}

GLREEL_EXPORT EGLBoolean eglTerminate(EGLDisplay display) {
  note_display_closed(display);
  return GLREEL_REAL(eglTerminate, display);
}

GLREEL_EXPORT EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
  const EGLBoolean result = GLREEL_REAL(eglMakeCurrent, display, draw, read, context);
  held_error = EGL_SUCCESS;
  if (result) note_current(context, drawable_of(display, draw), drawable_of(display, read));
  return result;
}

GLREEL_EXPORT EGLBoolean eglReleaseThread() {
  if (recording() && GLREEL_REAL(eglGetCurrentContext) != EGL_NO_CONTEXT) note_current(nullptr, {}, {});
  return GLREEL_REAL(eglReleaseThread);
}

GLREEL_EXPORT EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
  return swap_buffers(display, surface, [=] { return GLREEL_REAL(eglSwapBuffers, display, surface); });
}

GLREEL_EXPORT EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay display, EGLSurface surface, const EGLint* boxes,
                                                     EGLint count) {
  return swap_buffers(display, surface,
                      [=] { return GLREEL_REAL(eglSwapBuffersWithDamageKHR, display, surface, boxes, count); });
}

GLREEL_EXPORT EGLBoolean eglSwapBuffersWithDamageEXT(EGLDisplay display, EGLSurface surface, const EGLint* boxes,
                                                     EGLint count) {
  return swap_buffers(display, surface,
                      [=] { return GLREEL_REAL(eglSwapBuffersWithDamageEXT, display, surface, boxes, count); });
}

GLREEL_EXPORT EGLBoolean eglBindTexImage(EGLDisplay display, EGLSurface surface, EGLint buffer) {
  record_unsupported("eglBindTexImage");
  return GLREEL_REAL(eglBindTexImage, display, surface, buffer);
}

GLREEL_EXPORT __eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
  void* real = reinterpret_cast<void*>(GLREEL_REAL(eglGetProcAddress, name));
  return reinterpret_cast<__eglMustCastToProperFunctionPointerType>(substitute(name, real));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

std::span<const NamedWrapper> egl_wrappers() {
  static const std::array wrappers = {GLREEL_NAMED(eglCreateContext),
                                      GLREEL_NAMED(eglDestroyContext),
                                      GLREEL_NAMED(eglDestroySurface),
                                      GLREEL_NAMED(eglTerminate),
                                      GLREEL_NAMED(eglMakeCurrent),
                                      GLREEL_NAMED(eglReleaseThread),
                                      GLREEL_NAMED(eglSwapBuffers),
                                      GLREEL_NAMED(eglSwapBuffersWithDamageKHR),
                                      GLREEL_NAMED(eglSwapBuffersWithDamageEXT),
                                      GLREEL_NAMED(eglBindTexImage),
                                      GLREEL_NAMED(eglGetError),
                                      GLREEL_NAMED(eglGetProcAddress)};
  return wrappers;
}

}  // namespace glreel::capture
