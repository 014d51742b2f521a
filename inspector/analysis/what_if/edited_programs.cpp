#include "inspector/analysis/what_if/edited_programs.h"

#include "driver/errors.h"
#include "driver/programs.h"
#include "driver/queries.h"
#include "inspector/analysis/uniforms.h"

namespace glreel::analysis {
namespace {

std::string log_of(GLuint name, void (*get_log)(GLuint, GLsizei, GLsizei*, GLchar*)) {
  std::array<GLchar, 4096> log{};
  get_log(name, log.size(), nullptr, log.data());
  return log.data();
}

/// Returns the errors.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = gl::CreateShader(stage);
  const GLchar* text = source.c_str();
  gl::ShaderSource(shader, 1, &text, nullptr);
  gl::CompileShader(shader);
  GLint is_compiled = 0;
  gl::GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  std::string errors = is_compiled ? "" : log_of(shader, gl::GetShaderInfoLog);
  gl::AttachShader(program, shader);
  gl::DeleteShader(shader);
  return errors;
}

void copy_locations(const driver::Features& features, const Program& from, GLuint to) {
  for (const Attribute& input : from.attributes) {
    if (input.location >= 0) gl::BindAttribLocation(to, input.location, input.name.c_str());
  }
  for (const driver::Resource& output : driver::list_resources(features, from.name, GL_PROGRAM_OUTPUT)) {
    const GLint location = driver::find_resource(from.name, GL_PROGRAM_OUTPUT, output.name.c_str());
    if (location >= 0 && !features.is_es) gl::BindFragDataLocation(to, location, output.name.c_str());
  }
}

void copy_uniforms(const driver::Features& features, const Program& from, const Program& to) {
  for (const Uniform& uniform : to.uniforms) {
    const auto same = std::ranges::find(from.uniforms, uniform.name, &Uniform::name);
    if (same == from.uniforms.end() || (same->block >= 0) != (uniform.block >= 0)) continue;
    if (uniform.block < 0) {
      write_uniform(features, to, uniform, read_uniform(features, from, *same));
      continue;
    }
    GLint binding = 0;
    gl::GetActiveUniformBlockiv(from.name, same->block, GL_UNIFORM_BLOCK_BINDING, &binding);
    gl::UniformBlockBinding(to.name, uniform.block, binding);
  }
}

}  // namespace

EditedPrograms::~EditedPrograms() {
  const auto& context = walker_.player().stage().binding().context;
  for (const auto& [original, edited] : linked_) {
    if (edited == 0 || !context || original.first != context->shared.get()) continue;
    gl::DeleteProgram(edited);
    walker_.programs().forget(edited);
  }
}

GLuint EditedPrograms::link(const Program& original) {
  const GLuint program = gl::CreateProgram();
  std::string errors;
  for (const Shader& shader : original.shaders) {
    const auto edited = sources_.find(shader.name);
    errors += attach_shader(program, shader.stage, edited == sources_.end() ? shader.source : edited->second);
  }
  copy_locations(walker_.features(), original, program);
  gl::LinkProgram(program);
  if (driver::program_parameter(program, GL_LINK_STATUS) != 0) return program;
  if (errors.empty()) errors = log_of(program, gl::GetProgramInfoLog);
  if (errors_.find(errors) == std::string::npos) errors_ += errors;
  gl::DeleteProgram(program);
  return 0;
}

void EditedPrograms::substitute(driver::StateChanges& changes) {
  const GLuint name =
      !sources_.empty() && walker_.features().has(Feature::shaders) ? driver::get_enum(GL_CURRENT_PROGRAM) : 0;
  if (name == 0) return;
  const Program& original = walker_.programs().describe(name);
  if (std::ranges::none_of(original.shaders, [this](const Shader& shader) { return sources_.contains(shader.name); }))
    return;
  const driver::ErrorWatch watch(walker_.features());
  const auto [entry, is_new] = linked_.try_emplace({walker_.player().share_group(), name});
  if (is_new) entry->second = link(original);
  if (entry->second == 0) return;
  changes.set_integer(GL_CURRENT_PROGRAM, static_cast<GLint>(entry->second), gl::UseProgram);
  copy_uniforms(walker_.features(), original, walker_.programs().describe(entry->second));
}

}  // namespace glreel::analysis
