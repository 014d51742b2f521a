#include "driver/features.h"

#include <string_view>

#include "driver/gl_api.h"

namespace glreel::driver {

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
  const auto* text = reinterpret_cast<const char*>(gl::GetString(GL_VERSION));
  const std::string_view version = text ? text : "";
  const std::size_t dot = version.find('.');
  if (dot == 0 || dot >= version.size() - 1) return features;
  features.is_es = version.starts_with("OpenGL ES");
  features.is_mesa_22 = version.find("Mesa 22.") != std::string_view::npos;
  features.version = (version[dot - 1] - '0') * 10 + version[dot + 1] - '0';
  if (features.is_es) {
    features.has_fixed_function = features.version < 20;
  } else if (features.version >= 30) {
    const bool is_forward = (get_integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0;
    const bool is_core = features.version >= 32 && get_integer(GL_CONTEXT_PROFILE_MASK) == GL_CONTEXT_CORE_PROFILE_BIT;
    features.has_fixed_function = !is_forward && !is_core;
  }
  if (features.has_fixed_function) {
    features.texture_coordinate_sets =
        get_integer(features.since(20, 0) ? GL_MAX_TEXTURE_COORDS : GL_MAX_TEXTURE_UNITS);
  }
  if (features.since(20, 20)) features.generic_attributes = get_integer(GL_MAX_VERTEX_ATTRIBS);
  return features;
}

GLuint bound_framebuffer(const Features& features, GLenum binding) {
  return features.since(30, 30) ? get_integer(binding) : 0;
}

GLuint bound_buffer(const Features& features, GLenum binding) {
  bool is_known = features.since(15, 11);
  if (binding == GL_PIXEL_UNPACK_BUFFER_BINDING || binding == GL_PIXEL_PACK_BUFFER_BINDING) {
    is_known = features.since(21, 30);
  } else if (binding == GL_DRAW_INDIRECT_BUFFER_BINDING) {
    is_known = features.since(40, 31);
  } else if (binding == GL_QUERY_BUFFER_BINDING) {
    is_known = features.since(44, 0);
  }
  return is_known ? get_integer(binding) : 0;
}

}  // namespace glreel::driver
