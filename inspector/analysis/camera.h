// Finds the projection of a draw, among the matrix stacks and the uniforms, whatever they are called.
#pragma once

#include "inspector/analysis/matrix_meaning.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

struct MatrixUniform {
  const Program* program = nullptr;
  const Uniform* uniform = nullptr;
  glm::mat4 value{1};
};

/// The mat4 uniforms of the programs in use. Of an array, the first few.
std::vector<MatrixUniform> read_matrix_uniforms(Walker& walker);
DepthMapping read_depth_mapping(const driver::Features& features);

struct Camera {
  glm::mat4 matrix{1};  // it may include a view and a model
  /// Where it is: on the stack of that matrix mode, or else in the uniform.
  GLenum mode = GL_NONE;
  MatrixUniform uniform;
  DepthMapping mapping;

  [[nodiscard]] std::optional<Projection> projection() const { return projection_of(matrix, mapping); }
  [[nodiscard]] std::optional<DepthScale> depth_scale() const { return depth_scale_of(matrix, mapping); }
};

/// Whether the positions have the depths that the matrix gives to their distances.
bool explains_depths(const glm::mat4& matrix, std::span<const glm::vec4> clip);
/// Clip positions of the draw, if there are any, tell the camera's matrix from a light's.
std::optional<Camera> find_camera(Walker& walker, std::span<const glm::vec4> clip);
/// Until `changes` are undone.
void replace_matrix(Walker& walker, const Camera& camera, const glm::mat4& matrix, driver::StateChanges& changes);

}  // namespace glreel::analysis
