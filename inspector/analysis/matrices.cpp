#include "inspector/analysis/matrices.h"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "driver/gl_api.h"
#include "driver/programs.h"
#include "replay/state_changes.h"

namespace glreel::analysis {
namespace {

/// GL shows only the top of a stack, so this takes it apart and builds it again.
std::vector<glm::mat4> read_stack(GLint mode, GLenum matrix, GLenum depth) {
  std::vector<glm::mat4> levels = {read_matrix(matrix)};
  const GLint count = driver::get_integer(depth);
  if (count <= 1) return levels;
  replay::StateChanges changes;
  changes.set_integer(GL_MATRIX_MODE, mode, gl::MatrixMode);
  while (std::ssize(levels) < count) {
    changes.on_undo([top = levels.back()] {
      gl::PushMatrix();
      gl::LoadMatrixf(glm::value_ptr(top));
    });
    gl::PopMatrix();
    levels.push_back(read_matrix(matrix));
  }
  return levels;
}

}  // namespace

glm::mat4 read_matrix(GLenum pname) {
  glm::mat4 matrix(1);
  gl::GetFloatv(pname, glm::value_ptr(matrix));
  return matrix;
}

std::vector<MatrixStack> read_matrix_stacks(const driver::Features& features) {
  if (!features.has_fixed_function) return {};
  std::vector<MatrixStack> stacks = {
      {"Modelview", read_stack(GL_MODELVIEW, GL_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH)},
      {"Projection", read_stack(GL_PROJECTION, GL_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH)}};
  for (GLint unit = 0; unit < features.texture_coordinate_sets; ++unit) {
    replay::StateChanges changes;
    changes.set_integer(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit, gl::ActiveTexture);
    auto levels = read_stack(GL_TEXTURE, GL_TEXTURE_MATRIX, GL_TEXTURE_STACK_DEPTH);
    if (unit > 0 && levels == std::vector{glm::mat4(1)}) continue;
    stacks.push_back({unit == 0 ? "Texture" : fmt::format("Texture, unit {}", unit), std::move(levels)});
  }
  return stacks;
}

std::vector<MatrixStack> read_matrix_uniforms(const driver::Features& features) {
  std::vector<MatrixStack> uniforms;
  const GLuint program = driver::program_for_uniforms(features);
  if (program == 0) return uniforms;
  for (const auto& [name, type, size] : driver::list_resources(features, program, GL_UNIFORM)) {
    const GLint location = type == GL_FLOAT_MAT4 ? driver::find_resource(program, GL_UNIFORM, name.c_str()) : -1;
    if (location < 0) continue;
    glm::mat4 matrix(1);
    gl::GetUniformfv(program, location, glm::value_ptr(matrix));
    uniforms.push_back({name, {matrix}});
  }
  return uniforms;
}

}  // namespace glreel::analysis
