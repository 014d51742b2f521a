#include "schema/namespaces.h"

#include <array>

#include "schema/gl_types.h"

namespace glreel {

Namespace namespace_of(GLenum kind) {
  switch (kind) {
    case GL_BUFFER:
    case GL_BUFFER_OBJECT_EXT: return Namespace::buffer;
    case GL_RENDERBUFFER: return Namespace::renderbuffer;
    case GL_SAMPLER: return Namespace::sampler;
    case GL_SHADER:
    case GL_PROGRAM:
    case GL_SHADER_OBJECT_EXT:
    case GL_PROGRAM_OBJECT_EXT: return Namespace::program;
    case GL_FRAMEBUFFER: return Namespace::framebuffer;
    case GL_VERTEX_ARRAY:
    case GL_VERTEX_ARRAY_OBJECT_EXT: return Namespace::vertex_array;
    case GL_QUERY:
    case GL_QUERY_OBJECT_EXT: return Namespace::query;
    case GL_TRANSFORM_FEEDBACK: return Namespace::transform_feedback;
    case GL_PROGRAM_PIPELINE:
    case GL_PROGRAM_PIPELINE_OBJECT_EXT: return Namespace::program_pipeline;
    case GL_DISPLAY_LIST: return Namespace::none;
    default: return Namespace::texture;  // GL_TEXTURE, or one of the targets
  }
}

const char* name_of(Namespace kind) {
  constexpr std::array names = {
      "texture",      "buffer",      "renderbuffer", "sampler", "shader or program",  "assembly program",
      "display list", "framebuffer", "vertex array", "query",   "transform feedback", "program pipeline",
      "fence",        "object"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace glreel
