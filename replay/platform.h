// Where replay gets its contexts and surfaces, whichever window system the program used.
#pragma once

#include <memory>

#include "schema/gl_types.h"
#include "schema/trace_generated.h"

namespace glreel::replay {

class NativeContext {
 public:
  virtual ~NativeContext() = default;
};

class NativeSurface {
 public:
  virtual ~NativeSurface() = default;

  /// The closest that the driver has to the one that was asked for.
  [[nodiscard]] virtual fb::FormatT format() const = 0;
  /// What GL calls the colour buffer if there is only one.
  [[nodiscard]] virtual GLenum only_color_buffer() const = 0;
  /// Only while the surface is not current.
  virtual void resize(unsigned width, unsigned height) = 0;
  virtual void swap() = 0;
  /// Nothing else loses its pixels when it is presented.
  [[nodiscard]] virtual bool is_on_screen() const { return false; }
};

/// Making one points the driver table at it. Failures throw Error.
class Platform {
 public:
  virtual ~Platform() = default;

  /// Null if the driver has no such context.
  virtual std::unique_ptr<NativeContext> create_context(const fb::ContextT& wanted, NativeContext* shared_with) = 0;
  virtual std::unique_ptr<NativeSurface> create_surface(const fb::SurfaceT& wanted) = 0;
  /// Any of the three may be null.
  virtual void make_current(NativeContext* context, NativeSurface* draw, NativeSurface* read) = 0;
  [[nodiscard]] virtual bool allows_threads() const { return false; }
  /// Handles input. True once the user has closed a window or pressed Escape.
  virtual bool is_stop_wanted() { return false; }
};

/// Both take the renderer that the trace was recorded on, to choose among devices; see devices.h.
/// EGL pbuffers, which need no display.
std::unique_ptr<Platform> open_headless_platform(std::string_view recorded_renderer = {});
/// GLX in GLFW windows; null if there is no display that has GLX.
std::unique_ptr<Platform> open_window_platform(const std::string& title, std::string_view recorded_renderer);

}  // namespace glreel::replay
