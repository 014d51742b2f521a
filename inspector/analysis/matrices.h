// The matrices that are in force in the current context.
#pragma once

#include <glm/mat4x4.hpp>
#include <string>
#include <vector>

#include "driver/features.h"

namespace glreel::analysis {

struct MatrixStack {
  std::string name;
  std::vector<glm::mat4> levels;  // the top first
};

/// Modelview, projection, the texture matrix of unit 0, and those of other units that the program has used.
std::vector<MatrixStack> read_matrix_stacks(const driver::Features& features);
/// Those of the program in use, as stacks of one.
std::vector<MatrixStack> read_matrix_uniforms(const driver::Features& features);
glm::mat4 read_matrix(GLenum pname);

}  // namespace glreel::analysis
