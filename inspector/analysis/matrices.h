// The matrices that are in force in the current context.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

#include "driver/features.h"

namespace glreel::analysis {

struct MatrixStack {
  std::string name;
  std::vector<glm::mat4> levels;  // the top first
  GLenum pname = GL_NONE;
  GLint unit = 0;
};

/// GL shows only the top of a stack. Popping and loading it again gives the same numbers, but makes a driver forget how
/// they came about, and then round its lighting differently. So the levels are noted as they are pushed.
class MatrixStacks {
 public:
  /// Just before glPushMatrix is executed.
  void note_push();
  /// When pushes may have gone unnoted, or the context has changed.
  void forget() { pushed_.clear(); }
  /// Modelview, projection, the texture matrix of unit 0, and those of other units that the program has used.
  [[nodiscard]] std::vector<MatrixStack> read(const driver::Features& features) const;

 private:
  [[nodiscard]] std::vector<glm::mat4> read_stack(GLint mode) const;

  std::map<std::array<GLint, 3>, glm::mat4> pushed_;  // by mode, texture unit and depth
};

glm::mat4 read_matrix(GLenum pname);

}  // namespace glreel::analysis
