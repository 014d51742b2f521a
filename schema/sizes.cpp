#include "schema/sizes.h"

#include <algorithm>
#include <array>

namespace glreel {
namespace {

int packed_size(GLenum type) {
  switch (type) {
    case GL_UNSIGNED_BYTE_3_3_2:
    case GL_UNSIGNED_BYTE_2_3_3_REV: return 1;
    case GL_UNSIGNED_SHORT_5_6_5:
    case GL_UNSIGNED_SHORT_5_6_5_REV:
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_4_4_4_4_REV:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_1_5_5_5_REV:
    case GL_UNSIGNED_SHORT_8_8_MESA:
    case GL_UNSIGNED_SHORT_8_8_REV_MESA: return 2;
    case GL_UNSIGNED_INT_8_8_8_8:
    case GL_UNSIGNED_INT_8_8_8_8_REV:
    case GL_UNSIGNED_INT_10_10_10_2:
    case GL_UNSIGNED_INT_2_10_10_10_REV:
    case GL_INT_2_10_10_10_REV:
    case GL_UNSIGNED_INT_24_8:
    case GL_UNSIGNED_INT_10F_11F_11F_REV:
    case GL_UNSIGNED_INT_5_9_9_9_REV:
    case GL_UNSIGNED_INT_S8_S8_8_8_NV:
    case GL_UNSIGNED_INT_8_8_S8_S8_REV_NV: return 4;
    case GL_FLOAT_32_UNSIGNED_INT_24_8_REV: return 8;
    default: return 0;
  }
}

int component_count(GLenum format) {
  switch (format) {
    case GL_COLOR_INDEX:
    case GL_STENCIL_INDEX:
    case GL_DEPTH_COMPONENT:
    case GL_RED:
    case GL_GREEN:
    case GL_BLUE:
    case GL_ALPHA:
    case GL_LUMINANCE:
    case GL_INTENSITY:
    case GL_RED_INTEGER:
    case GL_GREEN_INTEGER:
    case GL_BLUE_INTEGER:
    case GL_ALPHA_INTEGER:
    case GL_LUMINANCE_INTEGER_EXT: return 1;
    case GL_LUMINANCE_ALPHA:
    case GL_RG:
    case GL_RG_INTEGER:
    case GL_DEPTH_STENCIL:
    case GL_LUMINANCE_ALPHA_INTEGER_EXT:
    case GL_YCBCR_MESA:
    case GL_DUDV_ATI:
    case GL_DU8DV8_ATI:
    case GL_HILO_NV:
    case GL_DSDT_NV: return 2;
    case GL_RGB:
    case GL_BGR:
    case GL_RGB_INTEGER:
    case GL_BGR_INTEGER:
    case GL_SRGB:
    case GL_DSDT_MAG_NV: return 3;
    case GL_RGBA:
    case GL_BGRA:
    case GL_ABGR_EXT:
    case GL_RGBA_INTEGER:
    case GL_BGRA_INTEGER:
    case GL_SRGB_ALPHA:
    case GL_DSDT_MAG_VIB_NV: return 4;
    default: return 0;
  }
}

/// Values in one control point. The targets of each dimension are numbered alike.
int evaluator_components(GLenum target, GLenum first_target) {
  constexpr std::array components = {4, 1, 3, 1, 2, 3, 4, 3, 4};
  return target - first_target < components.size() ? components.at(target - first_target) : 0;
}

std::int64_t control_points(int components, GLint u_stride, GLint u_order, GLint v_stride, GLint v_order) {
  if (components == 0 || u_order < 1 || v_order < 1 || u_stride < components || v_stride < components) return 0;
  return saturated_product(u_order - 1, u_stride) + saturated_product(v_order - 1, v_stride) + components;
}

}  // namespace

std::int64_t saturated_product(std::int64_t first, std::int64_t second) {
  // Low enough for a few results to be added.
  constexpr std::int64_t most = std::int64_t{1} << 59;
  if (first <= 0 || second <= 0) return 0;
  std::int64_t product = 0;
  return __builtin_mul_overflow(first, second, &product) ? most : std::min(product, most);
}

int parameter_count(GLenum pname) {
  switch (pname) {
    // Lists of any length, none included.
    case GL_COMPRESSED_TEXTURE_FORMATS:
    case GL_PROGRAM_BINARY_FORMATS:
    case GL_SHADER_BINARY_FORMATS:
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES:
    case GL_COMPATIBLE_SUBROUTINES: return 0;
    case GL_DEPTH_RANGE:
    case GL_MAX_VIEWPORT_DIMS:
    case GL_POINT_SIZE_RANGE:
    case GL_LINE_WIDTH_RANGE:
    case GL_ALIASED_POINT_SIZE_RANGE:
    case GL_ALIASED_LINE_WIDTH_RANGE:
    case GL_MAP1_GRID_DOMAIN:
    case GL_MAP2_GRID_SEGMENTS:
    case GL_VIEWPORT_BOUNDS_RANGE:
    case GL_DEPTH_BOUNDS_EXT:
    case GL_SAMPLE_POSITION:
    case GL_PATCH_DEFAULT_INNER_LEVEL: return 2;
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION:
    case GL_CURRENT_NORMAL:
    case GL_COMPUTE_WORK_GROUP_SIZE:
    case GL_CONST_EYE_NV: return 3;
    case GL_AMBIENT:
    case GL_DIFFUSE:
    case GL_SPECULAR:
    case GL_POSITION:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR:
    case GL_TEXTURE_ENV_COLOR:
    case GL_TEXTURE_BORDER_COLOR:
    case GL_TEXTURE_SWIZZLE_RGBA:
    case gl_texture_crop_rect_oes:
    case GL_OBJECT_PLANE:
    case GL_EYE_PLANE:
    case GL_COLOR_TABLE_SCALE:
    case GL_COLOR_TABLE_BIAS:
    case GL_CONVOLUTION_BORDER_COLOR:
    case GL_CONVOLUTION_FILTER_SCALE:
    case GL_CONVOLUTION_FILTER_BIAS:
    case GL_PATCH_DEFAULT_OUTER_LEVEL:
    case GL_CONSTANT_COLOR0_NV:
    case GL_CONSTANT_COLOR1_NV:
    case GL_CULL_MODES_NV:
    case GL_OFFSET_TEXTURE_MATRIX_NV:
    case GL_BUMP_ROT_MATRIX_ATI:
    case GL_VIEWPORT:
    case GL_SCISSOR_BOX:
    case GL_COLOR_CLEAR_VALUE:
    case GL_ACCUM_CLEAR_VALUE:
    case GL_COLOR_WRITEMASK:
    case GL_BLEND_COLOR:
    case GL_CURRENT_COLOR:
    case GL_CURRENT_SECONDARY_COLOR:
    case GL_CURRENT_TEXTURE_COORDS:
    case GL_CURRENT_RASTER_POSITION:
    case GL_CURRENT_RASTER_COLOR:
    case GL_CURRENT_RASTER_TEXTURE_COORDS:
    case GL_CURRENT_VERTEX_ATTRIB:
    case GL_MAP2_GRID_DOMAIN: return 4;
    case GL_MODELVIEW_MATRIX:
    case GL_PROJECTION_MATRIX:
    case GL_TEXTURE_MATRIX:
    case GL_COLOR_MATRIX:
    case GL_TRANSPOSE_MODELVIEW_MATRIX:
    case GL_TRANSPOSE_PROJECTION_MATRIX:
    case GL_TRANSPOSE_TEXTURE_MATRIX:
    case GL_TRANSPOSE_COLOR_MATRIX: return 16;
    default: return 1;
  }
}

int type_size(GLenum type) {
  switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return 1;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
    case gl_half_float_oes: return 2;
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
    case GL_FIXED: return 4;
    case GL_DOUBLE:
    case GL_INT64_ARB:
    case GL_UNSIGNED_INT64_ARB: return 8;
    default: return 0;
  }
}

int pixel_size(GLenum format, GLenum type) {
  const int components = component_count(format);
  const int packed = packed_size(type);
  return components > 0 && packed > 0 ? packed : components * type_size(type);
}

int attribute_size(GLint components, GLenum type) {
  const int packed = packed_size(type);
  return packed > 0 ? packed : (components == GL_BGRA ? 4 : components) * type_size(type);
}

int index_size(GLenum type) {
  return type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT ? type_size(type) : 0;
}

std::int64_t indices_size(GLsizei count, GLenum type) { return saturated_product(count, index_size(type)); }

std::int64_t list_names_size(GLsizei count, GLenum type) {
  if (type < GL_BYTE || type > GL_4_BYTES) return 0;
  return saturated_product(count, type >= GL_2_BYTES ? static_cast<int>(type - GL_2_BYTES) + 2 : type_size(type));
}

std::int64_t strided_size(GLsizei count, GLsizei stride, int element_size) {
  if (count <= 0 || stride < 0) return 0;
  return saturated_product(count - 1, stride > 0 ? stride : element_size) + element_size;
}

std::int64_t control_point_count(GLenum target, GLint u_stride, GLint u_order, GLint v_stride, GLint v_order) {
  return control_points(evaluator_components(target, GL_MAP2_COLOR_4), u_stride, u_order, v_stride, v_order);
}

std::int64_t control_point_count(GLenum target, GLint stride, GLint order) {
  return control_points(evaluator_components(target, GL_MAP1_COLOR_4), stride, order, stride, 1);
}

int clear_value_count(GLenum buffer) {
  if (buffer == GL_COLOR) return 4;
  return buffer == GL_DEPTH || buffer == GL_STENCIL ? 1 : 0;
}

std::int64_t ImageShape::row_size(std::int64_t pixels) const {
  if (type != GL_BITMAP) return saturated_product(pixels, pixel_size(format, type));
  return pixels > 0 && (format == GL_COLOR_INDEX || format == GL_STENCIL_INDEX) ? (pixels + 7) / 8 : 0;
}

std::int64_t ImageShape::size() const { return saturated_product(saturated_product(row_size(width), height), depth); }

}  // namespace glreel
