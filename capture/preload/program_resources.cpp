// Records the locations and indices that a link chose, by name, since another driver chooses others.
#include <string>

#include "capture/preload/hooks.h"
#include "capture/preload/payloads.h"
#include "driver/errors.h"
#include "driver/programs.h"

namespace glreel::capture {
namespace {

void record_resource(GLuint program, GLenum kind, const std::string& name) {
  const GLint assigned = driver::find_resource(program, kind, name.c_str());
  if (assigned >= 0) record(Command::programResource, program, kind, save::text(name.c_str(), -1), assigned);
}

}  // namespace

void save_program_resources(GLuint program) {
  const KeepErrno keep_errno;
  const driver::ErrorWatch watch(current.context->features);
  if (!gl::IsProgram(program) || !driver::program_parameter(program, GL_LINK_STATUS)) return;
  // Inputs and outputs come first: replay may have to link again to move one, which changes all the rest.
  for (const GLenum kind :
       {GL_PROGRAM_INPUT, GL_PROGRAM_OUTPUT, GL_UNIFORM, GL_UNIFORM_BLOCK, GL_SHADER_STORAGE_BLOCK}) {
    for (const auto& [name, type, size] : driver::list_resources(current.context->features, program, kind)) {
      record_resource(program, kind, name);
      if (kind != GL_UNIFORM || !name.ends_with("[0]")) continue;
      for (GLint element = 1; element < size; ++element) {
        record_resource(program, kind, name.substr(0, name.size() - 2) + std::to_string(element) + "]");
      }
    }
  }
}

}  // namespace glreel::capture
