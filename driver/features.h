// What the current context can be asked. A question that it does not know raises an error, which the program would
// then find, so every query in driver/ is guarded by these.
#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

#include "schema/gl_types.h"

namespace glreel::driver {

/// A context has one by its version or by an extension. NVIDIA gives exactly the version that is asked for, and all
/// later features as extensions, so a version alone never says that one is missing.
enum class Feature : std::uint8_t {
  assembly_programs,
  atomic_counters,
  buffer_objects,
  buffer_storage,
  clear_buffer,
  clip_control,
  clip_distances,
  compressed_pixel_storage,
  debug_output,
  depth_clamp,
  double_attributes,
  draw_buffers,
  draw_indirect,
  fixed_index_restart,
  framebuffer_blit,
  framebuffer_objects,
  generic_attributes,
  geometry_shaders,
  indexed_strings,
  instanced_arrays,
  integer64_queries,
  integer_attributes,
  map_buffer_range,
  pack_images,
  pack_invert,
  pack_subimage,
  pixel_bit_order,
  pixel_buffers,
  polygon_mode,
  primitive_restart,
  primitive_restart_nv,
  program_interface_queries,
  program_pipelines,
  query_buffers,
  read_buffer,
  shaders,
  srgb_write_control,
  storage_buffers,
  sync_objects,
  tessellation,
  texture_level_queries,
  timer_queries,
  transform_feedback,
  transform_feedback_objects,
  uniform_buffers,
  unpack_images,
  unpack_subimage,
  vertex_array_objects,
  vertex_attrib_binding,
  count,
};

struct Features {
  bool is_es = false;
  bool has_fixed_function = true;
  int version = 10;  // 3.2 is 32
  std::bitset<static_cast<std::size_t>(Feature::count)> offered;
  GLint texture_coordinate_sets = 0;
  GLint generic_attributes = 0;
  bool is_mesa_22 = false;

  /// An error of the program's, which glreel had to fetch in order to see its own. See errors.h.
  mutable GLenum held_error = GL_NO_ERROR;
  /// Set by the recorder for a debug context, and once the program has named GL_DEBUG_OUTPUT or set a callback.
  bool may_have_debug_output = false;

  [[nodiscard]] bool has(Feature feature) const { return offered[static_cast<std::size_t>(feature)]; }
  [[nodiscard]] bool is_compatibility() const { return has_fixed_function && !is_es; }
  /// Whether this is a GLES before that version, where a function has the suffix of its extension.
  [[nodiscard]] bool is_es_before(int es_version) const { return is_es && version < es_version; }
  /// GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER as it is, or GL_FRAMEBUFFER where the two are one.
  [[nodiscard]] GLenum framebuffer_target(GLenum target) const {
    return has(Feature::framebuffer_blit) ? target : GL_FRAMEBUFFER;
  }
};

Features query_features();
/// Empty where GL gives null.
std::string_view get_string(GLenum name);
GLint get_integer(GLenum pname);
/// Not between glBegin and glEnd, where this raises the error that any other question would.
bool answers();
/// At GL_DRAW_FRAMEBUFFER_BINDING or GL_READ_FRAMEBUFFER_BINDING; 0 where the context has no framebuffer objects.
GLuint bound_framebuffer(const Features& features, GLenum binding);
/// The buffer at a binding such as GL_PIXEL_UNPACK_BUFFER_BINDING; 0 where the context has no such binding.
GLuint bound_buffer(const Features& features, GLenum binding);

}  // namespace glreel::driver

namespace glreel {
using driver::Feature;
}
