#include "replay/program_resources.h"

#include "driver/gl_api.h"
#include "driver/programs.h"

namespace glreel::replay {

void ProgramResources::match(GLuint program, GLenum kind, const char* name, GLint recorded) {
  const GLint chosen = driver::find_resource(program, kind, name);
  if (kind != GL_PROGRAM_INPUT && kind != GL_PROGRAM_OUTPUT) {
    if (chosen != recorded) moved_[program][{kind, recorded}] = chosen;
    return;
  }
  // Vertex arrays and framebuffers serve many programs, so it is the variable that has to move.
  placed_[{kind, name}] = recorded;
  if (chosen == recorded || chosen < 0) return;
  for (const auto& [variable, location] : placed_) {
    (variable.first == GL_PROGRAM_INPUT ? gl::BindAttribLocation : gl::BindFragDataLocation)(program, location,
                                                                                             variable.second.c_str());
  }
  gl::LinkProgram(program);
}

void ProgramResources::forget(GLuint program) {
  moved_.erase(program);
  placed_.clear();
}

GLint ProgramResources::find(GLuint program, GLenum kind, GLint recorded) const {
  const auto resources = moved_.find(program);
  if (resources == moved_.end()) return recorded;
  const auto found = resources->second.find({kind, recorded});
  return found == resources->second.end() ? recorded : found->second;
}

GLint ProgramResources::recorded_location(GLuint program, GLint chosen) const {
  const auto resources = moved_.find(program);
  if (resources == moved_.end()) return chosen;
  for (const auto& [recorded, location] : resources->second) {
    if (recorded.first == GL_UNIFORM && location == chosen) return recorded.second;
  }
  return chosen;
}

GLint ProgramResources::location_in_use(const driver::Features& features, GLint recorded) const {
  return location(driver::program_for_uniforms(features), recorded);
}

}  // namespace glreel::replay
