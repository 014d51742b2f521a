// Contexts and surfaces, in the terms that GLX and EGL share. glx.cpp and egl.cpp report to these functions.
#pragma once

#include <optional>

#include "capture/preload/current.h"
#include "capture/spool.h"
#include "schema/trace_generated.h"

namespace glreel::capture {

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

/// A GLX drawable or an EGL surface, with the means to ask about it.
struct Drawable {
  struct Queries {
    /// All but the id and the size. The format may be that of the context that is being made current with it.
    fb::SurfaceT (*describe)(const Drawable&, const fb::ContextT&);
    std::optional<Size> (*measure)(const Drawable&);
    /// Of the back buffer of a window that is current. Nothing if the driver does not tell.
    std::optional<unsigned> (*age)(const Drawable&);
  };

  const Queries* queries = nullptr;
  void* display = nullptr;
  std::uintptr_t handle = 0;  // 0 for none
};

/// Profiles begin with GL 3.2; before it, the one that a program asks for is ignored.
inline fb::Profile desktop_profile(const fb::ContextT& context, bool asks_for_core) {
  const bool has_profiles = context.major_version * 10 + context.minor_version >= 32;
  return asks_for_core && has_profiles ? fb::Profile::core : fb::Profile::compatibility;
}

void note_context_created(const void* context, const void* shared_with, fb::ContextT description);
void note_context_destroyed(const void* context);
void note_surface_destroyed(const Drawable& drawable);
/// Its surfaces go with it, and their handles may come back as others.
void note_display_closed(const void* display);
/// After the driver has agreed.
void note_current(const void* context, const Drawable& draw, const Drawable& read);
/// Before the driver's swap, so that a program that ends inside it keeps its last frame. Afterwards the call
/// has to be left.
[[nodiscard]] spool::OpenCall& note_swap(const Drawable& drawable);
/// Likewise for a call that shows a box of the back buffer, and leaves that as it is. Unless the box holds all of it,
/// `what_is_lost` is marked as unsupported.
[[nodiscard]] spool::OpenCall& note_copy_to_screen(const Drawable& drawable, std::array<int, 4> box,
                                                   const char* what_is_lost);

/// On the surface that the thread draws on.
void note_front_presented();

}  // namespace glreel::capture
