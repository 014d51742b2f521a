// A perspective whose near plane is not in front of the eye, or whose planes coincide.
#include "inspector/diagnosis/rules.h"
#include "schema/call_printer.h"

namespace glreel::diagnosis {
namespace {

constexpr const char* sound_planes = "give a near plane above 0, such as 0.1, and a far plane beyond it.";

/// The planes are only in the third row, so only that is lost if they coincide. Multiplying spreads it to two columns.
bool has_lost_planes(const glm::mat4& matrix) {
  glm::mat4 rest = matrix;
  for (int column = 0; column < 4; ++column) rest[column][2] = 0;
  return !is_finite(matrix) && (is_finite(rest) || is_finite({matrix[0], matrix[1], glm::vec4(0), glm::vec4(0)}));
}

Suspicion stated(const Case& known, std::size_t draw, Origin blamed, std::string message) {
  const Scene& scene = known.scene;
  return {.kind = Kind::bad_projection,
          .key = "planes",
          .blamed = blamed,
          .draw = draw,
          .draws = known.draws_where([&](const SceneDraw& other) { return &other >= scene.draws.data() + draw; }),
          .message = std::move(message),
          .fix = sound_planes,
          .proof = Proof::stated};
}

std::optional<Suspicion> suspect_near_plane(const Case& known, std::size_t number) {
  const SceneDraw& draw = known.scene.draws[number];
  const auto projection = draw.camera ? draw.camera->projection() : std::nullopt;
  if (!projection || !projection->is_perspective || projection->is_oblique || projection->near_plane > 1e-12 ||
      !draw.is_perspective)
    return std::nullopt;
  Suspicion suspicion = stated(
      known, number, draw.setters.projection.value_or(draw.summary.origin),
      projection->near_plane > -1e-6
          ? "The perspective has its near plane at 0, which gives every point the same depth."
          : fmt::format(
                "The perspective has its near plane at {}, behind the eye, which puts every point past the far plane.",
                figure(projection->near_plane)));
  suspicion.draws = known.draws_where([&](const SceneDraw& other) { return other.space == draw.space; });
  suspicion.proof = Proof::remedy;
  suspicion.remedy = {"near=0.1" + at_draws(suspicion.draws)};
  return suspicion;
}

/// A near plane as far behind the eye as the far plane is before it, as glOrtho may have, reads as reversed Z.
bool has_mirrored_planes(const SceneDraw& draw) {
  const auto projection = draw.camera && draw.is_perspective ? draw.camera->projection() : std::nullopt;
  return projection && projection->is_perspective && projection->is_reversed && std::isinf(projection->far_plane) &&
         draw.tests_depth && (draw.depth_function == GL_LESS || draw.depth_function == GL_LEQUAL) &&
         std::ranges::all_of(draw.positions.clip,
                             [&](glm::vec4 clip) { return clip.w > 0 && clip.w < projection->near_plane; });
}

/// gluPerspective makes no call if its planes coincide, and so leaves the identity that was loaded for it.
std::optional<Suspicion> suspect_missing_call(const Case& known) {
  const auto& draws = known.scene.draws;
  const auto is_lost = [](const SceneDraw& draw) {
    return draw.is_fixed_function && draw.camera && draw.camera->matrix == glm::mat4(1) && draw.setters.projection &&
           std::ranges::any_of(draw.points, [](glm::vec3 point) { return point.z < -1.5F; });
  };
  const auto first = std::ranges::find_if(draws, is_lost);
  if (first == draws.end() || std::ranges::any_of(draws, [&](const SceneDraw& draw) {
        return draw.space == first->space && draw.tests_depth && !is_lost(draw) && area_of(draw) > 0;
      }))
    return std::nullopt;
  return stated(known, first - draws.begin(), *first->setters.projection,
                "The projection is reset to the identity and nothing follows, while the scene lies far along negative "
                "z. gluPerspective does nothing if near equals far, or if the aspect or the angle is 0.");
}

}  // namespace

void suspect_bad_projection(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  for (const SceneCall& rejected : scene.rejected) {
    const std::string_view name = name_of(rejected.call().command());
    if (rejected.error != GL_INVALID_VALUE || (!name.starts_with("glFrustum") && !name.starts_with("glOrtho")))
      continue;
    return found.push_back(
        stated(known, rejected.draws_before, rejected.origin,
               fmt::format("GL rejects {}, and leaves the projection as it was.", to_string(rejected.call()))));
  }
  for (std::size_t number = 0; number < scene.draws.size(); ++number) {
    const SceneDraw& draw = scene.draws[number];
    if (auto suspicion = suspect_near_plane(known, number)) return found.push_back(std::move(*suspicion));
    if (has_mirrored_planes(draw))
      return found.push_back(
          stated(known, number, draw.setters.projection.value_or(draw.summary.origin),
                 "The perspective has its near plane far behind the eye, which clips the scene away."));
    const bool is_in_stack =
        draw.is_fixed_function && draw.camera && has_lost_planes(draw.camera->matrix) && is_finite(draw.modelview);
    const auto uniform = std::ranges::find_if(draw.uniform_matrices, [](const MatrixInUse& matrix) {
      return matrix.values.size() == 16 && has_lost_planes(matrix.value());
    });
    if (!is_in_stack && uniform == draw.uniform_matrices.end()) continue;
    return found.push_back(
        stated(known, number, (is_in_stack ? draw.setters.projection : uniform->setter).value_or(draw.summary.origin),
               "The projection's depth row is not finite, as happens when the near and far planes are the same."));
  }
  if (auto suspicion = suspect_missing_call(known)) found.push_back(std::move(*suspicion));
}

}  // namespace glreel::diagnosis
