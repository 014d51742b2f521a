#include "driver/programs.h"

#include "driver/gl_api.h"

namespace glreel::driver {
namespace {

GLint count_resources(const Features& features, GLuint program, GLenum kind) {
  if (kind == GL_PROGRAM_INPUT) return program_parameter(program, GL_ACTIVE_ATTRIBUTES);
  if (kind == GL_UNIFORM) return program_parameter(program, GL_ACTIVE_UNIFORMS);
  if (kind == GL_UNIFORM_BLOCK)
    return features.has(Feature::uniform_buffers) ? program_parameter(program, GL_ACTIVE_UNIFORM_BLOCKS) : 0;
  if (kind == GL_SHADER_STORAGE_BLOCK && !features.has(Feature::storage_buffers)) return 0;
  GLint count = 0;
  if (features.has(Feature::program_interface_queries))
    gl::GetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
  return count;
}

}  // namespace

GLint program_parameter(GLuint program, GLenum pname) {
  GLint value = 0;
  gl::GetProgramiv(program, pname, &value);
  return value;
}

std::vector<Resource> list_resources(const Features& features, GLuint program, GLenum kind) {
  std::vector<Resource> resources(count_resources(features, program, kind));
  std::array<GLchar, 4096> name{};
  for (GLuint index = 0; index < resources.size(); ++index) {
    Resource& resource = resources[index];
    if (kind == GL_PROGRAM_INPUT || kind == GL_UNIFORM) {
      (kind == GL_UNIFORM ? gl::GetActiveUniform : gl::GetActiveAttrib)(program, index, name.size(), nullptr,
                                                                        &resource.size, &resource.type, name.data());
    } else if (kind == GL_UNIFORM_BLOCK) {
      gl::GetActiveUniformBlockName(program, index, name.size(), nullptr, name.data());
    } else {
      gl::GetProgramResourceName(program, kind, index, name.size(), nullptr, name.data());
    }
    resource.name = name.data();
  }
  return resources;
}

GLint find_resource(GLuint program, GLenum kind, const char* name) {
  switch (kind) {
    case GL_PROGRAM_INPUT: return gl::GetAttribLocation(program, name);
    case GL_PROGRAM_OUTPUT: return gl::GetFragDataLocation(program, name);
    case GL_UNIFORM: return gl::GetUniformLocation(program, name);
    case GL_UNIFORM_BLOCK: return static_cast<GLint>(gl::GetUniformBlockIndex(program, name));
    default: return static_cast<GLint>(gl::GetProgramResourceIndex(program, kind, name));
  }
}

std::vector<GLuint> attached_shaders(GLuint program) {
  std::vector<GLuint> shaders(gl::IsProgram(program) ? program_parameter(program, GL_ATTACHED_SHADERS) : 0);
  if (!shaders.empty()) gl::GetAttachedShaders(program, static_cast<GLsizei>(shaders.size()), nullptr, shaders.data());
  return shaders;
}

std::pair<GLenum, std::string> stage_and_source(GLuint shader) {
  GLint stage = 0;
  GLint length = 0;
  gl::GetShaderiv(shader, GL_SHADER_TYPE, &stage);
  gl::GetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
  std::string source(length, '\0');
  gl::GetShaderSource(shader, length, nullptr, source.data());
  source.resize(std::max(length, 1) - 1);
  return {stage, source};
}

GLuint program_for_uniforms(const Features& features) {
  GLint program = features.has(Feature::shaders) ? get_integer(GL_CURRENT_PROGRAM) : 0;
  if (program != 0 || !features.has(Feature::program_pipelines)) return program;
  if (const GLint pipeline = get_integer(GL_PROGRAM_PIPELINE_BINDING)) {
    gl::GetProgramPipelineiv(pipeline, GL_ACTIVE_PROGRAM, &program);
  }
  return program;
}

}  // namespace glreel::driver
