// The gallery's catalogue: for each kind of finding, the bugs and the sound practices that look like them.
#pragma once

#include "samples/gallery/stage.h"

namespace gallery {

// How a frame reaches the window.
enum class Route {
  direct,
  blit,
  textured_quad,
  // The scene draws in the window, and swaps or flushes for itself.
  by_hand,
};

struct Scene {
  // The form of the fault, or the practice. Empty for the kind's plainest bug.
  const char* name = "";
  // Draws a frame. A process runs one scene, so this may keep GL objects in static variables.
  void (*draw)(const Stage& stage) = nullptr;
  Route route = Route::direct;
  bool has_glsl = true;
  // Changes GLFW's hints before the window is made.
  void (*hint)(bool is_faulty) = nullptr;
};

struct Kind {
  const char* name = "";
  // Each is also run as its fixed twin.
  std::vector<Scene> bugs;
  std::vector<Scene> practices;
  bool has_glsl = true;
};

Kind no_depth_test();
Kind no_depth_buffer();
Kind depth_not_cleared();
Kind depth_writes_off();
Kind depth_func_mismatch();
Kind z_fighting();
Kind depth_precision();
Kind bad_projection();
Kind outside_view();
Kind transparent_order();
Kind culled_winding();
Kind aspect_mismatch();
Kind bad_polygon();
Kind incomplete_primitive();
Kind matrix_stack();
Kind bad_matrix();
Kind gl_error();
Kind bad_normals();
Kind color_range();
Kind never_presented();

}  // namespace gallery
