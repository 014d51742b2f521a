// A matrix in use is unset, not finite, or transposed.
#include "inspector/diagnosis/rules.h"

#include <ranges>
#include "schema/call_printer.h"

namespace glreel::diagnosis {
namespace {

bool is_sound_perspective(const glm::mat4& matrix) {
  const auto projection = has_perspective(matrix) ? projection_of(matrix, {}) : std::nullopt;
  if (!projection || projection->is_oblique || !(projection->near_plane > 0)) return false;
  // A pure one has a w row of length 1, which its transpose has only by chance.
  return projection->view ? std::abs(matrix[0][3]) + std::abs(matrix[1][3]) + std::abs(matrix[3][3]) > 0 : true;
}

/// A translation stands in the bottom row, or the transpose is a perspective and the matrix itself is none.
bool looks_transposed(const glm::mat4& matrix) {
  if (!has_perspective(matrix) || std::abs(glm::determinant(matrix)) < 1e-12) return false;
  return !has_perspective(glm::transpose(matrix)) ||
         (is_sound_perspective(glm::transpose(matrix)) && !is_sound_perspective(matrix));
}

/// A shader may multiply from the other side, and so want its matrices transposed. Then its positions are sound.
bool has_sound_positions(const SceneDraw& draw) {
  if (!draw.is_perspective) return true;
  return std::ranges::any_of(draw.uniform_matrices, [&](const MatrixInUse& matrix) {
    if (matrix.values.size() != 16) return false;
    return std::ranges::any_of(std::array{matrix.value(), glm::transpose(matrix.value())},
                               [&](const glm::mat4& either) {
                                 return is_sound_perspective(either) && explains_depths(either, draw.positions.clip);
                               });
  });
}

/// Of a call that loads or multiplies by sixteen numbers.
std::optional<glm::mat4> matrix_in(Call call) {
  const Bytes bytes = Arguments(call).payload({"m"}).bytes;
  const Scalar scalar = bytes.size() == sizeof(glm::dmat4) ? Scalar::f64 : Scalar::f32;
  if (bytes.size() != 16 * size_of(scalar) ||
      std::string_view(name_of(call.command())).find("Matrixx") != std::string_view::npos)
    return std::nullopt;
  glm::mat4 matrix{};
  for (int index = 0; index < 16; ++index)
    matrix[index / 4][index % 4] = static_cast<float>(read_number(scalar, &bytes[index * size_of(scalar)]));
  return std::string_view(name_of(call.command())).find("Transpose") == std::string_view::npos ? matrix
                                                                                               : glm::transpose(matrix);
}

struct Fault {
  std::optional<Origin> setter;
  std::string message, fix;
};

Fault not_finite(const std::string& name, std::optional<Origin> setter) {
  return {setter, name + " holds numbers that are not finite, so nothing is drawn.",
          "look for a division by zero, or a vector of length 0, in what it is made from."};
}

Fault transposed(const std::string& name, std::optional<Origin> setter) {
  return {setter, name + " is transposed: what belongs in its last column stands in its last row.",
          "GL takes matrices column by column; transpose it, or let GL do so."};
}

std::optional<Fault> fault_in_stacks(const Scene& scene, const SceneDraw& draw) {
  const glm::mat4 projection = draw.camera && draw.camera->mode == GL_PROJECTION ? draw.camera->matrix : glm::mat4(1);
  const bool is_lost = std::ranges::any_of(
      draw.positions.clip, [](glm::vec4 clip) { return !std::isfinite(clip.x + clip.y + clip.z + clip.w); });
  if (!is_finite(draw.modelview)) return not_finite("The modelview matrix", draw.setters.modelview);
  if (!is_finite(projection)) return not_finite("The projection", draw.setters.projection);
  if (!is_lost && !draw.positions.clip.empty() && (draw.modelview == glm::mat4(0) || projection == glm::mat4(0)))
    return Fault{projection == glm::mat4(0) ? draw.setters.projection : draw.setters.modelview,
                 "A matrix is all zeros, so nothing is drawn.", "fill it in before it is loaded."};
  if (!has_perspective(draw.modelview) && !looks_transposed(projection)) return std::nullopt;
  for (const SceneCall& call : std::views::reverse(scene.matrix_calls)) {
    const auto given = call.origin.call < draw.summary.origin.call && call.matrix_mode != GL_TEXTURE
                           ? matrix_in(call.call())
                           : std::nullopt;
    if (given && looks_transposed(*given))
      return transposed(fmt::format("The matrix of {}", name_of(call.call().command())), call.origin);
  }
  return looks_transposed(projection) ? std::optional(transposed("The projection", draw.setters.projection))
                                      : std::nullopt;
}

std::optional<Fault> fault_in_uniforms(const SceneDraw& draw) {
  const std::vector<glm::vec4>& clip = draw.positions.clip;
  const bool has_collapsed = !clip.empty() && std::ranges::all_of(clip, [&](glm::vec4 at) { return at.w == 0; });
  const bool is_lost =
      std::ranges::any_of(clip, [](glm::vec4 at) { return !std::isfinite(at.x + at.y + at.z + at.w); });
  for (const MatrixInUse& matrix : draw.uniform_matrices) {
    const std::string name = "The uniform " + escaped(matrix.name);
    const bool is_zero = std::ranges::all_of(matrix.values, [](double value) { return value == 0; });
    const bool turns_normals = !matrix.setter && !draw.normals.empty() && contains_in_any_case(matrix.name, "norm");
    if (is_zero && (has_collapsed || turns_normals)) {
      return Fault{matrix.setter, name + (matrix.setter ? " is all zeros." : " is never set, and so is all zeros."),
                   "set it while its program is in use, and check that glGetUniformLocation finds the name."};
    }
    if (matrix.values.size() != 16) continue;
    if (is_lost && !is_finite(matrix.value())) return not_finite(name, matrix.setter);
    if (looks_transposed(matrix.value()) && !has_sound_positions(draw)) return transposed(name, matrix.setter);
  }
  return std::nullopt;
}

}  // namespace

void suspect_bad_matrix(const Case& known, Suspicions& found) {
  std::map<std::string, Suspicion> faults;
  for (std::size_t number = 0; number < known.scene.draws.size(); ++number) {
    const SceneDraw& draw = known.scene.draws[number];
    const auto fault = draw.is_fixed_function ? fault_in_stacks(known.scene, draw) : fault_in_uniforms(draw);
    if (!fault || (!draw.writes_color && !draw.tests_depth)) continue;
    Suspicion& suspicion =
        faults
            .try_emplace(fault->message, Suspicion{.kind = Kind::bad_matrix,
                                                   .key = fault->message,
                                                   .blamed = fault->setter.value_or(draw.summary.origin),
                                                   .draw = number,
                                                   .message = fault->message,
                                                   .fix = fault->fix,
                                                   .proof = Proof::stated})
            .first->second;
    suspicion.draws.insert(number);
    suspicion.pixels = std::max(suspicion.pixels, area_of(draw));
  }
  for (auto& [message, suspicion] : faults) found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
