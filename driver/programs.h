// The resources of a linked GLSL program. A kind is GL_PROGRAM_INPUT, GL_PROGRAM_OUTPUT, GL_UNIFORM, GL_UNIFORM_BLOCK
// or GL_SHADER_STORAGE_BLOCK.
#pragma once

#include <string>
#include <vector>

#include "driver/features.h"

namespace glreel::driver {

struct Resource {
  std::string name;
  GLenum type = GL_NONE;
  GLint size = 1;
};

GLint program_parameter(GLuint program, GLenum pname);
std::vector<Resource> list_resources(const Features& features, GLuint program, GLenum kind);
/// A location, or for blocks an index; -1 if there is none.
GLint find_resource(GLuint program, GLenum kind, const char* name);
std::vector<GLuint> attached_shaders(GLuint program);
std::pair<GLenum, std::string> stage_and_source(GLuint shader);
/// The program that glUniform changes.
GLuint program_for_uniforms(const Features& features);

}  // namespace glreel::driver
