// The wrappers of EGL.
#define EGL_EGLEXT_PROTOTYPES

#include <climits>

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

void hold_error() {
  if (const EGLint pending = GLREEL_REAL(eglGetError); pending != EGL_SUCCESS) held_error = pending;
}

std::optional<unsigned> age_of(const Drawable& drawable) {
  hold_error();
  const char* extensions = GLREEL_REAL(eglQueryString, drawable.display, EGL_EXTENSIONS);
  const auto has = [extensions](const char* name) { return extensions && std::strstr(extensions, name); };
  const bool tells = has("EGL_EXT_buffer_age") || has("EGL_KHR_partial_update");
  const EGLint age = tells ? query_surface(drawable, EGL_BUFFER_AGE_EXT) : -1;
  const bool is_preserved = age < 0 && query_surface(drawable, EGL_SWAP_BEHAVIOR) == EGL_BUFFER_PRESERVED;
  if (is_preserved) return 1;
  return age >= 0 ? std::optional<unsigned>(age) : std::nullopt;
}

std::optional<Size> measure(const Drawable& drawable) {
  hold_error();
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
  static constexpr Drawable::Queries queries{describe, measure, age_of};
  return {&queries, display, reinterpret_cast<std::uintptr_t>(surface)};
}

template <typename Swap>
EGLBoolean finish_swap(spool::OpenCall& open, Swap real_swap) {
  held_error = EGL_SUCCESS;
  const EGLBoolean result = real_swap();
  leave_call(open);
  return result;
}

constexpr std::array<int, 4> everywhere = {0, 0, INT_MAX, INT_MAX};

/// Empty for several. No rectangle at all means the whole surface.
std::array<int, 4> only_box(EGLint count, const EGLint* boxes) {
  if (count != 1 || !boxes) return count == 0 ? everywhere : std::array<int, 4>();
  return {boxes[0], boxes[1], boxes[2], boxes[3]};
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

// NOLINTBEGIN(readability-identifier-naming)
GLREEL_WRAPPER EGLContext wrap_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share,
                                                const EGLint* attributes) {
  EGLContext context = GLREEL_REAL(eglCreateContext, display, config, share, attributes);
  if (context == EGL_NO_CONTEXT) return context;
  const KeepErrno keep_errno;
  fb::ContextT description = requested(attributes);
  if (config != EGL_NO_CONFIG_KHR) description.format = std::make_unique<fb::FormatT>(format_of(display, config));
  note_context_created(context, share, std::move(description));
  return context;
}

GLREEL_WRAPPER EGLint wrap_eglGetError() {
  const EGLint fresh = GLREEL_REAL(eglGetError);
  const EGLint held = std::exchange(held_error, EGL_SUCCESS);
  return fresh != EGL_SUCCESS ? fresh : held;
}

GLREEL_WRAPPER EGLBoolean wrap_eglDestroyContext(EGLDisplay display, EGLContext context) {
  note_context_destroyed(context);
  return GLREEL_REAL(eglDestroyContext, display, context);
}

GLREEL_WRAPPER EGLBoolean wrap_eglDestroySurface(EGLDisplay display, EGLSurface surface) {
  note_surface_destroyed(drawable_of(display, surface));
  return GLREEL_REAL(eglDestroySurface, display, surface);
}

GLREEL_WRAPPER EGLBoolean wrap_eglTerminate(EGLDisplay display) {
  note_display_closed(display);
  return GLREEL_REAL(eglTerminate, display);
}

GLREEL_WRAPPER EGLBoolean wrap_eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                                              EGLContext context) {
  // Leaving a context or a surface flushes it.
  if (recording() &&
      (GLREEL_REAL(eglGetCurrentContext) != context || GLREEL_REAL(eglGetCurrentSurface, EGL_DRAW) != draw))
    present_front_buffer();
  const EGLBoolean result = GLREEL_REAL(eglMakeCurrent, display, draw, read, context);
  held_error = EGL_SUCCESS;
  if (result) note_current(context, drawable_of(display, draw), drawable_of(display, read));
  return result;
}

GLREEL_WRAPPER EGLBoolean wrap_eglReleaseThread() {
  if (recording() && GLREEL_REAL(eglGetCurrentContext) != EGL_NO_CONTEXT) note_current(nullptr, {}, {});
  return GLREEL_REAL(eglReleaseThread);
}

GLREEL_WRAPPER EGLBoolean wrap_eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
  return finish_swap(note_swap(drawable_of(display, surface)),
                     [=] { return GLREEL_REAL(eglSwapBuffers, display, surface); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglSwapBuffersWithDamageKHR(EGLDisplay display, EGLSurface surface, const EGLint* boxes,
                                                           EGLint count) {
  return finish_swap(note_swap(drawable_of(display, surface)),
                     [=] { return GLREEL_REAL(eglSwapBuffersWithDamageKHR, display, surface, boxes, count); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglSwapBuffersWithDamageEXT(EGLDisplay display, EGLSurface surface, const EGLint* boxes,
                                                           EGLint count) {
  return finish_swap(note_swap(drawable_of(display, surface)),
                     [=] { return GLREEL_REAL(eglSwapBuffersWithDamageEXT, display, surface, boxes, count); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglSwapBuffersRegionNOK(EGLDisplay display, EGLSurface surface, EGLint count,
                                                       const EGLint* boxes) {
  return finish_swap(note_copy_to_screen(drawable_of(display, surface), only_box(count, boxes),
                                         "the rectangles of eglSwapBuffersRegionNOK"),
                     [=] { return GLREEL_REAL(eglSwapBuffersRegionNOK, display, surface, count, boxes); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglSwapBuffersRegion2NOK(EGLDisplay display, EGLSurface surface, EGLint count,
                                                        const EGLint* boxes) {
  return finish_swap(note_copy_to_screen(drawable_of(display, surface), only_box(count, boxes),
                                         "the rectangles of eglSwapBuffersRegion2NOK"),
                     [=] { return GLREEL_REAL(eglSwapBuffersRegion2NOK, display, surface, count, boxes); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglPostSubBufferNV(EGLDisplay display, EGLSurface surface, EGLint x, EGLint y,
                                                  EGLint width, EGLint height) {
  return finish_swap(note_copy_to_screen(drawable_of(display, surface), std::array{x, y, width, height},
                                         "the rectangle of eglPostSubBufferNV"),
                     [=] { return GLREEL_REAL(eglPostSubBufferNV, display, surface, x, y, width, height); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglCopyBuffers(EGLDisplay display, EGLSurface surface, EGLNativePixmapType pixmap) {
  return finish_swap(note_copy_to_screen(drawable_of(display, surface), everywhere, ""),
                     [=] { return GLREEL_REAL(eglCopyBuffers, display, surface, pixmap); });
}

GLREEL_WRAPPER EGLBoolean wrap_eglWaitClient() {
  if (recording()) present_front_buffer();
  return GLREEL_REAL(eglWaitClient);
}

GLREEL_WRAPPER EGLBoolean wrap_eglWaitGL() {
  if (recording()) present_front_buffer();
  return GLREEL_REAL(eglWaitGL);
}

GLREEL_WRAPPER EGLBoolean wrap_eglBindTexImage(EGLDisplay display, EGLSurface surface, EGLint buffer) {
  record_unsupported("eglBindTexImage");
  return GLREEL_REAL(eglBindTexImage, display, surface, buffer);
}

GLREEL_WRAPPER __eglMustCastToProperFunctionPointerType wrap_eglGetProcAddress(const char* name) {
  void* real = reinterpret_cast<void*>(GLREEL_REAL(eglGetProcAddress, name));
  return reinterpret_cast<__eglMustCastToProperFunctionPointerType>(substitute(name, real));
}
// NOLINTEND(readability-identifier-naming)

std::span<const NamedWrapper> egl_wrappers() {
  static const std::array wrappers = {GLREEL_NAMED(eglCreateContext),
                                      GLREEL_NAMED(eglGetError),
                                      GLREEL_NAMED(eglDestroyContext),
                                      GLREEL_NAMED(eglDestroySurface),
                                      GLREEL_NAMED(eglTerminate),
                                      GLREEL_NAMED(eglMakeCurrent),
                                      GLREEL_NAMED(eglReleaseThread),
                                      GLREEL_NAMED(eglSwapBuffers),
                                      GLREEL_NAMED(eglSwapBuffersWithDamageKHR),
                                      GLREEL_NAMED(eglSwapBuffersWithDamageEXT),
                                      GLREEL_NAMED(eglSwapBuffersRegionNOK),
                                      GLREEL_NAMED(eglSwapBuffersRegion2NOK),
                                      GLREEL_NAMED(eglPostSubBufferNV),
                                      GLREEL_NAMED(eglCopyBuffers),
                                      GLREEL_NAMED(eglWaitClient),
                                      GLREEL_NAMED(eglWaitGL),
                                      GLREEL_NAMED(eglBindTexImage),
                                      GLREEL_NAMED(eglGetProcAddress)};
  return wrappers;
}

}  // namespace glreel::capture
