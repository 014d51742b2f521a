#include "replay/program_binaries.h"

#include "driver/errors.h"
#include "driver/programs.h"
#include "driver/state_changes.h"

namespace glreel::replay {

void ProgramBinaries::note_link(const void* share_group, GLuint program) {
  if (!is_needed_) return;
  Shaders& shaders = linked_[{share_group, program}] = {};
  for (const GLuint shader : driver::attached_shaders(program)) shaders.push_back(driver::stage_and_source(shader));
}

void ProgramBinaries::keep(const driver::Features& features, const void* share_group, GLuint program,
                           driver::Digest binary) {
  const driver::ErrorWatch watch(features);
  const auto locations = [&](GLenum kind) {
    Locations found;
    for (const driver::Resource& resource : driver::list_resources(features, program, kind)) {
      const GLint location = driver::find_resource(program, kind, resource.name.c_str());
      if (location >= 0) found.emplace_back(resource.name, location);
    }
    return found;
  };
  Recipe& recipe =
      recipes_[binary] = {linked_[{share_group, program}], locations(GL_PROGRAM_INPUT), locations(GL_PROGRAM_OUTPUT)};
  recipe.is_separable = driver::program_parameter(program, GL_PROGRAM_SEPARABLE) != 0;
  recipe.capture_mode = driver::program_parameter(program, GL_TRANSFORM_FEEDBACK_BUFFER_MODE);
  for (GLint index = 0; index < driver::program_parameter(program, GL_TRANSFORM_FEEDBACK_VARYINGS); ++index) {
    std::array<GLchar, 1024> name{};
    GLsizei size = 0;
    GLenum type = GL_NONE;
    gl::GetTransformFeedbackVarying(program, index, name.size(), nullptr, &size, &type, name.data());
    recipe.captured.emplace_back(name.data());
  }
}

void ProgramBinaries::load(const driver::Features& features, const void* share_group, GLuint program, GLenum format,
                           std::span<const std::byte> binary) {
  const auto found = recipes_.find(driver::digest_of(binary));
  if (found == recipes_.end() || !gl::IsProgram(program)) {
    return gl::ProgramBinary(program, format, std::vector<std::byte>(binary.size() + 1).data(),
                             static_cast<GLsizei>(binary.size()));
  }
  const driver::ErrorWatch watch(features);
  link(program, found->second);
  linked_[{share_group, program}] = found->second.shaders;
}

void ProgramBinaries::link(GLuint program, const Recipe& recipe) {
  driver::StateChanges changes;
  // The program's own shaders wait in another program, since one that was deleted lives only while it is attached.
  const GLuint holder = gl::CreateProgram();
  changes.on_undo([holder] { gl::DeleteProgram(holder); });
  for (const GLuint shader : driver::attached_shaders(program)) {
    gl::AttachShader(holder, shader);
    gl::DetachShader(program, shader);
    changes.on_undo([=] { gl::AttachShader(program, shader); });
  }
  for (const auto& [stage, source] : recipe.shaders) {
    const GLuint shader = gl::CreateShader(stage);
    const GLchar* text = source.c_str();
    gl::ShaderSource(shader, 1, &text, nullptr);
    gl::CompileShader(shader);
    gl::AttachShader(program, shader);
    gl::DeleteShader(shader);
    changes.on_undo([=] { gl::DetachShader(program, shader); });
  }
  for (const auto& [name, location] : recipe.inputs) gl::BindAttribLocation(program, location, name.c_str());
  for (const auto& [name, location] : recipe.outputs) gl::BindFragDataLocation(program, location, name.c_str());
  std::vector<const GLchar*> captured;
  for (const std::string& name : recipe.captured) captured.push_back(name.c_str());
  gl::TransformFeedbackVaryings(program, static_cast<GLsizei>(captured.size()), captured.data(), recipe.capture_mode);
  gl::ProgramParameteri(program, GL_PROGRAM_SEPARABLE, recipe.is_separable ? GL_TRUE : GL_FALSE);
  gl::LinkProgram(program);
}

}  // namespace glreel::replay
