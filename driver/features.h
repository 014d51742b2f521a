// What the current context can be asked. A question that it does not know raises an error, which the program would
// then find, so every query in driver/ is guarded by these.
#pragma once

#include "schema/gl_types.h"

namespace glreel::driver {

struct Features {
  bool is_es = false;
  bool has_fixed_function = true;
  int version = 10;  // 3.2 is 32
  GLint texture_coordinate_sets = 0;
  GLint generic_attributes = 0;
  bool is_mesa_22 = false;

  /// An error of the program's, which glreel had to fetch in order to see its own. See errors.h.
  mutable GLenum held_error = GL_NO_ERROR;

  /// Pass 0 for what GLES never got.
  [[nodiscard]] bool since(int desktop_version, int es_version) const {
    return is_es ? es_version > 0 && version >= es_version : version >= desktop_version;
  }
  [[nodiscard]] bool is_compatibility() const { return has_fixed_function && !is_es; }
};

Features query_features();
GLint get_integer(GLenum pname);
/// Not between glBegin and glEnd, where this raises the error that any other question would.
bool answers();
/// At GL_DRAW_FRAMEBUFFER_BINDING or GL_READ_FRAMEBUFFER_BINDING; 0 where the context has no framebuffer objects.
GLuint bound_framebuffer(const Features& features, GLenum binding);
/// The buffer at a binding such as GL_PIXEL_UNPACK_BUFFER_BINDING; 0 where the context has no such binding.
GLuint bound_buffer(const Features& features, GLenum binding);

}  // namespace glreel::driver
