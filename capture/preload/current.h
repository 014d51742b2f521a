// What the recorder knows about the context and surfaces that a thread has made current.
#pragma once

#include <memory>
#include <optional>

#include "capture/preload/client_arrays.h"
#include "capture/preload/guards.h"
#include "capture/preload/known_state.h"
#include "capture/preload/persistent_mappings.h"
#include "capture/preload/plain_mappings.h"
#include "capture/preload/readable_mappings.h"
#include "capture/preload/shader_buffers.h"

namespace glreel::capture {

/// Of one share group.
struct Mappings {
  PersistentMappings persistent;
  PlainMappings plain;
  ReadableMappings readable;
};

struct Context {
  driver::Features features;
  std::shared_ptr<Mappings> mappings;
  KnownState known;
  KnownArrays arrays;
  ClientArrays client_arrays;
  ShaderBuffers shader_buffers;
  std::vector<GLuint> shown_extensions;
  bool has_buffers_in_heap = false;  // which the driver does not clear
  bool has_back_buffer = false;
  bool has_painted = false;      // since the draw buffer last changed, or a picture was presented
  bool may_paint_front = false;  // spares the other programs the queries that finding out takes
  bool is_front_unpresented = false;
  bool is_size_checked = false;    // in this frame
  bool awaits_age = false;         // nothing has used the window's back buffer since the swap
  bool is_window_checked = false;  // painting need not look at those two
};

struct Current {
  /// Null while calls are not recorded: there is no context, or the driver is calling itself.
  Context* context = nullptr;
  bool is_inside_driver = false;
  bool is_in_block = false;  // between glBegin and glEnd
};

extern GLREEL_THREAD_LOCAL Current current;

/// Before painting. Once a frame it records the size of the thread's window, if that has changed, which takes a round
/// trip to the display server, and the age of its back buffer.
void check_window();
/// Only while the context awaits it.
void check_age();

inline bool recording() { return current.context != nullptr; }

inline GLuint bound_buffer(GLenum binding) {
  return current.context->known.bound_buffer(current.context->features, binding);
}

/// Stands around each call of GLX and EGL, whose own calls and look-ups are not the program's.
class InsideDriver {
 public:
  InsideDriver() { current = {nullptr, true}; }
  InsideDriver(const InsideDriver&) = delete;
  InsideDriver& operator=(const InsideDriver&) = delete;
  ~InsideDriver() { current = before_; }

 private:
  Current before_ = current;
};

}  // namespace glreel::capture
