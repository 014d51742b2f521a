#include "inspector/analysis/camera.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "driver/queries.h"
#include "inspector/analysis/uniforms.h"

namespace glreel::analysis {
namespace {

bool is_named_like_projection(std::string_view name) {
  return std::ranges::any_of(std::array{"proj", "mvp", "pmv", "ortho"},
                             [name](const char* part) { return contains_in_any_case(name, part); });
}

/// The higher, the likelier. 0 rules it out.
int likelihood(const Camera& camera, std::span<const glm::vec4> clip) {
  const auto projection = camera.projection();
  if (!projection || (camera.mode == GL_MODELVIEW && !projection->is_perspective)) return 0;
  if (projection->is_perspective) {
    // A shader may move depth afterwards, as for a sky. What is plainly a projection still counts then.
    if (!explains_depths(camera.matrix, clip)) return projection->view || clip.front().w == 1 ? 0 : 1;
    return projection->view ? 4 : 5;
  }
  if (!explains_depths(camera.matrix, clip)) return 0;
  // Without perspective only its name tells a projection from a model matrix.
  return camera.mode == GL_NONE ? (is_named_like_projection(camera.uniform.uniform->name) ? 3 : 0) : 2;
}

bool have_same_planes(const Camera& first, const Camera& second) {
  const auto one = first.depth_scale();
  const auto other = second.depth_scale();
  return one && other && std::abs(one->factor - other->factor) <= 0.05 * std::abs(one->factor);
}

bool uses_matrix_stacks(const std::vector<const Program*>& programs) {
  if (programs.empty() || !programs[0]->has_vertex_stage) return true;
  return std::ranges::any_of(programs[0]->shaders, [](const Shader& shader) {
    return std::ranges::any_of(std::array{"ftransform", "gl_ModelViewProjectionMatrix", "gl_ProjectionMatrix"},
                               [&](const char* name) { return shader.source.find(name) != std::string::npos; });
  });
}

}  // namespace

bool explains_depths(const glm::mat4& matrix, std::span<const glm::vec4> clip) {
  if (clip.empty()) return true;
  if (!has_perspective(matrix)) return clip.front().w == matrix[3][3] && clip.back().w == matrix[3][3];
  const glm::dvec3 forward = glm::row(matrix, 3);
  const double slope = glm::dot(glm::dvec3(glm::row(matrix, 2)), forward) / glm::dot(forward, forward);
  const double constant = matrix[3][2] - slope * matrix[3][3];
  return std::ranges::all_of(std::array{clip.front(), clip.back()}, [=](glm::vec4 position) {
    return std::abs(slope * position.w + constant - position.z) <=
           1e-4 * (std::abs(position.w) + std::abs(constant) + std::abs(matrix[3][3]));
  });
}

std::vector<MatrixUniform> read_matrix_uniforms(Walker& walker) {
  constexpr std::size_t most_of_array = 4;
  std::vector<MatrixUniform> matrices;
  for (const Program* program : walker.programs().in_use()) {
    std::size_t element = 0;
    for (const Uniform& uniform : program->uniforms) {
      element = uniform.name.ends_with(']') && !uniform.name.ends_with("[0]") ? element + 1 : 0;
      if ((uniform.type != GL_FLOAT_MAT4 && uniform.type != GL_DOUBLE_MAT4) || element >= most_of_array) continue;
      const std::vector<double> values = read_uniform(walker.features(), *program, uniform);
      if (!values.empty()) matrices.push_back({program, &uniform, glm::make_mat4(values.data())});
    }
  }
  return matrices;
}

DepthMapping read_depth_mapping(const driver::Features& features) {
  const auto range = driver::get_floats<2>(GL_DEPTH_RANGE);
  return {range[0], range[1],
          features.has(Feature::clip_control) && driver::get_enum(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE};
}

std::optional<Camera> find_camera(Walker& walker, std::span<const glm::vec4> clip) {
  const DepthMapping mapping = read_depth_mapping(walker.features());
  const std::vector<const Program*> programs = walker.programs().in_use();
  std::vector<Camera> candidates;
  if (walker.features().has_fixed_function && uses_matrix_stacks(programs)) {
    candidates = {{read_matrix(GL_PROJECTION_MATRIX), GL_PROJECTION, {}, mapping}};
    if (programs.empty() && has_perspective(candidates[0].matrix)) return candidates[0];
    candidates.push_back({read_matrix(GL_MODELVIEW_MATRIX), GL_MODELVIEW, {}, mapping});
    if (programs.empty()) return candidates[has_perspective(candidates[1].matrix) ? 1 : 0];
  }
  for (const MatrixUniform& uniform : read_matrix_uniforms(walker)) {
    // A shader that multiplies row vectors has its matrices transposed.
    const glm::mat4 turned = glm::transpose(uniform.value);
    const bool is_turned =
        has_perspective(turned) && !explains_depths(uniform.value, clip) && explains_depths(turned, clip);
    candidates.push_back({is_turned ? turned : uniform.value, GL_NONE, uniform, mapping});
  }
  const auto best =
      std::ranges::max_element(candidates, {}, [clip](const Camera& camera) { return likelihood(camera, clip); });
  if (best == candidates.end() || likelihood(*best, clip) == 0) return std::nullopt;
  // Without positions nothing tells the camera's projection from a light's.
  const auto is_rival = [&](const Camera& other) {
    return likelihood(other, clip) > 3 && !have_same_planes(other, *best);
  };
  return clip.empty() && std::ranges::any_of(candidates, is_rival) ? std::nullopt : std::optional(*best);
}

void replace_matrix(Walker& walker, const Camera& camera, const glm::mat4& matrix, driver::StateChanges& changes) {
  if (camera.mode == GL_NONE) {
    const auto write = [&features = walker.features(), target = camera.uniform](const glm::mat4& value) {
      write_uniform(features, *target.program, *target.uniform, {glm::value_ptr(value), glm::value_ptr(value) + 16});
    };
    write(camera.matrix == camera.uniform.value ? matrix : glm::transpose(matrix));
    return changes.on_undo([write, before = camera.uniform.value] { write(before); });
  }
  changes.set_integer(GL_MATRIX_MODE, static_cast<GLint>(camera.mode), gl::MatrixMode);
  gl::LoadMatrixf(glm::value_ptr(matrix));
  changes.on_undo([before = camera.matrix] { gl::LoadMatrixf(glm::value_ptr(before)); });
}

}  // namespace glreel::analysis
