#include "driver/features.h"

#include <algorithm>
#include <vector>

#include "driver/gl_api.h"
#include "schema/version_string.h"

namespace glreel::driver {
namespace {

constexpr int never = 100;

/// The version that brings a feature, and the extensions that bring it earlier.
struct Source {
  int version = never;
  std::array<std::string_view, 3> extensions{};
};

struct Row {
  Feature feature{};
  Source desktop, es;
};

constexpr std::array<Row, static_cast<std::size_t>(Feature::count)> rows = {{
    {Feature::assembly_programs, {never, {"GL_ARB_vertex_program"}}, {}},
    {Feature::atomic_counters, {42, {"GL_ARB_shader_atomic_counters"}}, {31}},
    {Feature::buffer_objects, {15, {"GL_ARB_vertex_buffer_object"}}, {11}},
    {Feature::buffer_storage, {44, {"GL_ARB_buffer_storage"}}, {never, {"GL_EXT_buffer_storage"}}},
    {Feature::clear_buffer, {30}, {30}},
    {Feature::clip_control, {45, {"GL_ARB_clip_control"}}, {never, {"GL_EXT_clip_control"}}},
    {Feature::clip_distances, {30}, {never, {"GL_EXT_clip_cull_distance", "GL_APPLE_clip_distance"}}},
    {Feature::compressed_pixel_storage, {42, {"GL_ARB_compressed_texture_pixel_storage"}}, {}},
    {Feature::debug_output, {43, {"GL_KHR_debug"}}, {32, {"GL_KHR_debug"}}},
    {Feature::depth_clamp, {32, {"GL_ARB_depth_clamp", "GL_NV_depth_clamp"}}, {never, {"GL_EXT_depth_clamp"}}},
    {Feature::double_attributes, {41, {"GL_ARB_vertex_attrib_64bit", "GL_EXT_vertex_attrib_64bit"}}, {}},
    {Feature::draw_buffers, {20, {"GL_ARB_draw_buffers"}}, {30, {"GL_EXT_draw_buffers", "GL_NV_draw_buffers"}}},
    {Feature::draw_indirect, {40, {"GL_ARB_draw_indirect"}}, {31}},
    {Feature::fixed_index_restart, {43, {"GL_ARB_ES3_compatibility"}}, {30}},
    {Feature::framebuffer_blit, {30, {"GL_ARB_framebuffer_object"}}, {30}},
    {Feature::framebuffer_objects,
     {30, {"GL_ARB_framebuffer_object", "GL_EXT_framebuffer_object"}},
     {20, {"GL_OES_framebuffer_object"}}},
    {Feature::generic_attributes, {20, {"GL_ARB_vertex_program", "GL_ARB_vertex_shader"}}, {20}},
    {Feature::geometry_shaders,
     {32, {"GL_ARB_geometry_shader4"}},
     {32, {"GL_OES_geometry_shader", "GL_EXT_geometry_shader"}}},
    {Feature::indexed_strings, {30}, {30}},
    {Feature::instanced_arrays,
     {33, {"GL_ARB_instanced_arrays"}},
     {30, {"GL_EXT_instanced_arrays", "GL_NV_instanced_arrays", "GL_ANGLE_instanced_arrays"}}},
    {Feature::integer64_queries, {32}, {30}},
    {Feature::integer_attributes, {30, {"GL_EXT_gpu_shader4"}}, {30}},
    {Feature::map_buffer_range, {30, {"GL_ARB_map_buffer_range"}}, {30, {"GL_EXT_map_buffer_range"}}},
    {Feature::pack_images, {12}, {}},
    {Feature::pack_invert, {never, {"GL_MESA_pack_invert"}}, {}},
    {Feature::pack_subimage, {10}, {30, {"GL_NV_pack_subimage"}}},
    {Feature::pixel_bit_order, {10}, {}},
    {Feature::pixel_buffers,
     {21, {"GL_ARB_pixel_buffer_object", "GL_EXT_pixel_buffer_object"}},
     {30, {"GL_NV_pixel_buffer_object"}}},
    {Feature::polygon_mode, {10}, {never, {"GL_NV_polygon_mode", "GL_ANGLE_polygon_mode"}}},
    {Feature::primitive_restart, {31}, {}},
    {Feature::primitive_restart_nv, {never, {"GL_NV_primitive_restart"}}, {}},
    {Feature::program_interface_queries, {43, {"GL_ARB_program_interface_query"}}, {31}},
    {Feature::program_pipelines, {41, {"GL_ARB_separate_shader_objects"}}, {31, {"GL_EXT_separate_shader_objects"}}},
    {Feature::query_buffers, {44, {"GL_ARB_query_buffer_object", "GL_AMD_query_buffer_object"}}, {}},
    {Feature::read_buffer, {10}, {30}},
    {Feature::shaders, {20}, {20}},
    {Feature::srgb_write_control,
     {30, {"GL_ARB_framebuffer_sRGB", "GL_EXT_framebuffer_sRGB"}},
     {never, {"GL_EXT_sRGB_write_control"}}},
    {Feature::storage_buffers, {43, {"GL_ARB_shader_storage_buffer_object"}}, {31}},
    {Feature::sync_objects, {32, {"GL_ARB_sync"}}, {30}},
    {Feature::tessellation,
     {40, {"GL_ARB_tessellation_shader"}},
     {32, {"GL_OES_tessellation_shader", "GL_EXT_tessellation_shader"}}},
    {Feature::texture_level_queries, {10}, {31}},
    {Feature::timer_queries, {33, {"GL_ARB_timer_query"}}, {}},
    {Feature::transform_feedback, {30, {"GL_EXT_transform_feedback"}}, {30}},
    {Feature::transform_feedback_objects, {40, {"GL_ARB_transform_feedback2"}}, {30}},
    {Feature::uniform_buffers, {31, {"GL_ARB_uniform_buffer_object"}}, {30}},
    {Feature::unpack_images, {12}, {30}},
    {Feature::unpack_subimage, {10}, {30, {"GL_EXT_unpack_subimage"}}},
    {Feature::vertex_array_objects, {30, {"GL_ARB_vertex_array_object"}}, {30}},
    {Feature::vertex_attrib_binding, {43, {"GL_ARB_vertex_attrib_binding"}}, {31}},
}};

/// Sorted.
std::vector<std::string_view> list_extensions(int version) {
  std::vector<std::string_view> names;
  for (GLint index = 0, count = version >= 30 ? get_integer(GL_NUM_EXTENSIONS) : 0; index < count; ++index) {
    if (const GLubyte* name = gl::GetStringi(GL_EXTENSIONS, index))
      names.emplace_back(reinterpret_cast<const char*>(name));
  }
  for (std::string_view rest = version >= 30 ? "" : get_string(GL_EXTENSIONS); !rest.empty();) {
    names.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(names.back().size() + 1, rest.size()));
  }
  std::erase(names, "");
  std::ranges::sort(names);
  return names;
}

bool has_fixed_function(const Features& features, bool has_compatibility_extension) {
  if (features.is_es || features.version < 30) return !features.is_es || features.version < 20;
  if ((get_integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0) return false;
  if (features.version == 31) return has_compatibility_extension;
  return features.version == 30 || get_integer(GL_CONTEXT_PROFILE_MASK) != GL_CONTEXT_CORE_PROFILE_BIT;
}

}  // namespace

std::string_view get_string(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(gl::GetString(name));
  return text ? text : "";
}

GLint get_integer(GLenum pname) {
  GLint value = 0;
  gl::GetIntegerv(pname, &value);
  return value;
}

bool answers() {
  GLint bits = -1;
  gl::GetIntegerv(GL_SUBPIXEL_BITS, &bits);
  return bits != -1;
}

Features query_features() {
  Features features;
  const std::string_view version = get_string(GL_VERSION);
  if (version_in(version) == 0) return features;
  features.is_es = version.starts_with("OpenGL ES");
  features.is_mesa_22 = version.find("Mesa 22.") != std::string_view::npos;
  features.version = version_in(version);
  const std::vector<std::string_view> extensions = list_extensions(features.version);
  const auto is_listed = [&](std::string_view name) { return std::ranges::binary_search(extensions, name); };
  for (const Row& row : rows) {
    const Source& source = features.is_es ? row.es : row.desktop;
    features.offered[static_cast<std::size_t>(row.feature)] =
        features.version >= source.version || std::ranges::any_of(source.extensions, is_listed);
  }
  features.has_fixed_function = has_fixed_function(features, is_listed("GL_ARB_compatibility"));
  if (features.has_fixed_function) {
    features.texture_coordinate_sets =
        get_integer(features.has(Feature::generic_attributes) ? GL_MAX_TEXTURE_COORDS : GL_MAX_TEXTURE_UNITS);
  }
  if (features.has(Feature::generic_attributes)) features.generic_attributes = get_integer(GL_MAX_VERTEX_ATTRIBS);
  return features;
}

GLuint bound_framebuffer(const Features& features, GLenum binding) {
  if (!features.has(Feature::framebuffer_objects)) return 0;
  return get_integer(features.has(Feature::framebuffer_blit) ? binding : GL_FRAMEBUFFER_BINDING);
}

GLuint bound_buffer(const Features& features, GLenum binding) {
  Feature needed = Feature::buffer_objects;
  if (binding == GL_PIXEL_UNPACK_BUFFER_BINDING || binding == GL_PIXEL_PACK_BUFFER_BINDING) {
    needed = Feature::pixel_buffers;
  } else if (binding == GL_DRAW_INDIRECT_BUFFER_BINDING) {
    needed = Feature::draw_indirect;
  } else if (binding == GL_QUERY_BUFFER_BINDING) {
    needed = Feature::query_buffers;
  }
  return features.has(needed) ? get_integer(binding) : 0;
}

}  // namespace glreel::driver
