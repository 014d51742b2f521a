// How much GL reads through a pointer. The recorder stores that much, and replay checks that it has that much.
// Arguments that GL rejects give 0, and results saturate instead of overflowing.
#pragma once

#include <cstdint>

#include "schema/gl_types.h"

namespace glreel {

/// No program has data in the lowest pages, so a pointer below this is an offset or a mistake.
inline constexpr std::uintptr_t lowest_address = 64 << 10;

std::int64_t saturated_product(std::int64_t first, std::int64_t second);

/// Values that go with a parameter name, in glLightfv, glTexParameteriv, glGetIntegerv and their like.
int parameter_count(GLenum pname);
/// Bytes of one component.
int type_size(GLenum type);
int pixel_size(GLenum format, GLenum type);
/// Bytes of one element of a vertex array.
int attribute_size(GLint components, GLenum type);
int index_size(GLenum type);
std::int64_t indices_size(GLsizei count, GLenum type);
std::int64_t list_names_size(GLsizei count, GLenum type);
std::int64_t strided_size(GLsizei count, GLsizei stride, int element_size);
std::int64_t control_point_count(GLenum target, GLint u_stride, GLint u_order, GLint v_stride, GLint v_order);
std::int64_t control_point_count(GLenum target, GLint stride, GLint order);
int clear_value_count(GLenum buffer);
/// The marker extensions say "terminated" with a length of 0, where the rest of GL says it with -1.
inline GLsizei marker_length(GLsizei length) { return length == 0 ? -1 : length; }

/// An image as a trace stores it: rows without padding, and in a bitmap the highest bit first.
struct ImageShape {
  GLenum format = GL_NONE;
  GLenum type = GL_NONE;
  GLsizei width = 0;
  GLsizei height = 1;
  GLsizei depth = 1;
  bool is_3d = false;

  [[nodiscard]] std::int64_t row_size(std::int64_t pixels) const;
  [[nodiscard]] std::int64_t size() const;
};

}  // namespace glreel
