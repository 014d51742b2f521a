// glGet for several values at once.
#pragma once

#include <array>

#include "driver/features.h"
#include "driver/gl_api.h"

namespace glreel::driver {

template <std::size_t count>
std::array<GLint, count> get_integers(GLenum pname) {
  std::array<GLint, count> values{};
  gl::GetIntegerv(pname, values.data());
  return values;
}

template <std::size_t count>
std::array<GLfloat, count> get_floats(GLenum pname) {
  std::array<GLfloat, count> values{};
  gl::GetFloatv(pname, values.data());
  return values;
}

inline GLfloat get_float(GLenum pname) { return get_floats<1>(pname)[0]; }
inline GLenum get_enum(GLenum pname) { return get_integer(pname); }
inline bool is_enabled(GLenum capability) { return gl::IsEnabled(capability) != 0; }

}  // namespace glreel::driver
