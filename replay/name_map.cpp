#include "replay/name_map.h"

namespace glreel::replay {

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

void NameMap::pair(GLuint recorded, GLuint given) {
  const GLuint displaced = forward_.get(recorded);
  if (recorded == 0 || given == 0 || displaced == given) return;
  // Neither name was in use, so their partners can take each other.
  const GLuint orphan = backward_.get(given);
  forward_.set(recorded, given);
  backward_.set(given, recorded);
  forward_.set(orphan, displaced);
  backward_.set(displaced, orphan);
}

void NameMap::Table::set(GLuint name, GLuint value) {
  constexpr GLuint most_dense = 1 << 16;
  if (name >= most_dense) {
    sparse_[name] = value;
    return;
  }
  while (dense_.size() <= name) dense_.push_back(dense_.size());
  dense_[name] = value;
}

}  // namespace glreel::replay
