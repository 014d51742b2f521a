#include "inspector/analysis/matrices.h"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "driver/gl_api.h"
#include "driver/state_changes.h"

namespace glreel::analysis {
namespace {

glm::mat4 top_of(GLint mode) { return read_matrix(GL_MODELVIEW_MATRIX + mode - GL_MODELVIEW); }

std::array<GLint, 3> place_of_top(GLint mode) {
  return {mode, mode == GL_TEXTURE ? driver::get_integer(GL_ACTIVE_TEXTURE) : 0,
          driver::get_integer(GL_MODELVIEW_STACK_DEPTH + mode - GL_MODELVIEW)};
}

}  // namespace

void MatrixStacks::note_push() {
  const GLint mode = driver::get_integer(GL_MATRIX_MODE);
  if (mode >= GL_MODELVIEW && mode <= GL_TEXTURE) pushed_[place_of_top(mode)] = top_of(mode);
}

std::vector<glm::mat4> MatrixStacks::read_stack(GLint mode) const {
  std::vector<glm::mat4> levels = {top_of(mode)};
  auto place = place_of_top(mode);
  const GLint depth = place[2];
  while (--place[2] > 0 && pushed_.contains(place)) levels.push_back(pushed_.at(place));
  if (std::ssize(levels) >= depth) return levels;
  // Some level is older than the notes, so the stack has to be taken apart after all.
  levels.resize(1);
  driver::StateChanges changes;
  changes.set_integer(GL_MATRIX_MODE, mode, gl::MatrixMode);
  while (std::ssize(levels) < depth) {
    changes.on_undo([top = levels.back()] {
      gl::PushMatrix();
      gl::LoadMatrixf(glm::value_ptr(top));
    });
    gl::PopMatrix();
    levels.push_back(top_of(mode));
  }
  return levels;
}

glm::mat4 read_matrix(GLenum pname) {
  glm::mat4 matrix(1);
  gl::GetFloatv(pname, glm::value_ptr(matrix));
  return matrix;
}

std::vector<MatrixStack> MatrixStacks::read(const driver::Features& features) const {
  if (!features.has_fixed_function) return {};
  std::vector<MatrixStack> stacks = {{"Modelview", read_stack(GL_MODELVIEW), GL_MODELVIEW_MATRIX},
                                     {"Projection", read_stack(GL_PROJECTION), GL_PROJECTION_MATRIX}};
  for (GLint unit = 0; unit < features.texture_coordinate_sets; ++unit) {
    driver::StateChanges changes;
    changes.set_integer(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit, gl::ActiveTexture);
    auto levels = read_stack(GL_TEXTURE);
    if (unit > 0 && levels == std::vector{glm::mat4(1)}) continue;
    stacks.push_back(
        {unit == 0 ? "Texture" : fmt::format("Texture, unit {}", unit), std::move(levels), GL_TEXTURE_MATRIX, unit});
  }
  return stacks;
}

}  // namespace glreel::analysis
