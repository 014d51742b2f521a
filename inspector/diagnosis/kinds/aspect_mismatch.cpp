// A perspective is made for another shape than its viewport has.
#include <glm/gtc/matrix_access.hpp>

#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

/// How many times too wide things come out on a viewport of that shape.
std::optional<double> stretch_of(const SceneDraw& draw, double shape) {
  const auto projection = draw.camera && draw.is_perspective ? draw.camera->projection() : std::nullopt;
  if (!projection || !projection->is_perspective || !(shape > 0)) return std::nullopt;
  // A model that is stretched on purpose hides the aspect of a product.
  const auto view = projection->view ? placement_of(*projection->view) : Placement{};
  return view && !view->is_sheared ? std::optional(shape / projection->aspect()) : std::nullopt;
}

double wrongness(double stretch) { return std::abs(std::log(stretch)); }

/// Old programs keep a square projection, and narrow the scene with glScale instead.
bool makes_up_for(const glm::mat4& modelview, double stretch) {
  const auto length_of = [&](int row) { return glm::length(glm::vec3(glm::row(modelview, row))); };
  return wrongness(stretch * length_of(0) / length_of(1)) < 0.02;
}

/// Whether a projection of that aspect looks like a slip: a habitual ratio, the window's, or a wrong division.
bool is_usual_slip(double made_for, double shape, double window_shape) {
  const std::array slips = {1.0, 4.0 / 3, 1.25, 1.5, 1.6, 16.0 / 9, 2.0, window_shape, 1 / shape, std::floor(shape)};
  return std::ranges::any_of(slips, [made_for](double slip) { return wrongness(made_for / slip) < 0.005; });
}

/// Of the draws in one space.
struct View {
  double stretch = 1;    // the nearest to none
  std::size_t draw = 0;  // that has it
  std::size_t draws = 0;
  std::size_t made_up_for = 0;
};

std::map<int, View> survey_views(const Scene& scene) {
  const driver::Target& window = scene.presented.target;
  std::map<int, View> views;
  for (std::size_t number = 0; number < scene.draws.size(); ++number) {
    const SceneDraw& draw = scene.draws[number];
    const driver::Target& target = scene.pass_of(draw).target;
    const auto viewport = draw.positions.raster.viewport;
    // What is drawn to be copied, or on a texture of another size, may be shown in any shape.
    const bool is_copied = std::ranges::any_of(scene.copies, [&](const SceneCopy& copy) {
      return !copy.to_pass && copy.from == scene.pass_of(draw).name && copy.draws_before > number &&
             copy.draws_before < scene.draws.size();
    });
    const bool is_shown =
        draw.writes_color && target.width == window.width && target.height == window.height && !is_copied;
    const auto stretch = is_shown ? stretch_of(draw, 1.0 * viewport[2] / viewport[3]) : std::nullopt;
    if (!stretch) continue;
    const auto is_remedy = [&](const MatrixInUse& matrix) {
      return matrix.values.size() == 16 && !has_perspective(matrix.value()) && makes_up_for(matrix.value(), *stretch);
    };
    View& view = views[draw.space];
    if (draw.is_fixed_function ? makes_up_for(draw.modelview, *stretch)
                               : std::ranges::any_of(draw.uniform_matrices, is_remedy))
      ++view.made_up_for;
    if (view.draws++ == 0 || wrongness(*stretch) < wrongness(view.stretch))
      std::tie(view.stretch, view.draw) = std::pair(*stretch, number);
  }
  return views;
}

}  // namespace

void suspect_aspect_mismatch(const Case& known, Suspicions& found) {
  constexpr double tolerance = 0.08;
  const Scene& scene = known.scene;
  const driver::Target& window = scene.presented.target;
  for (const auto& [space, view] : survey_views(scene)) {
    const double stretch = view.stretch;
    const std::size_t number = view.draw;
    if (wrongness(stretch) < tolerance || view.made_up_for * 2 > view.draws) continue;
    const SceneDraw& draw = scene.draws[number];
    const auto viewport = draw.positions.raster.viewport;
    const double shape = 1.0 * viewport[2] / viewport[3];
    const double window_shape = 1.0 * window.width / window.height;
    const double made_for = shape / stretch;
    const bool fits_window = wrongness(made_for / window_shape) < 0.01;
    // In a product, a model that is scaled along the view's axes looks the same.
    const bool is_usual = is_usual_slip(made_for, shape, window_shape);
    if (!is_usual && draw.camera->projection()->view) continue;
    const bool may_be_earlier_shape = shape == window_shape && made_for > 0.4 && made_for < 3.1;
    const std::set<std::size_t> draws =
        known.draws_where([space = space](const SceneDraw& other) { return other.space == space; });
    found.push_back(
        {.kind = Kind::aspect_mismatch,
         .key = "aspect",
         .blamed = (fits_window ? draw.setters.viewport : draw.setters.projection).value_or(draw.summary.origin),
         .draw = number,
         .draws = draws,
         .message = fmt::format(
             "The viewport is {}x{}, an aspect of {}, and the projection is made for {}, so all is {:.0f}% too {}.",
             viewport[2], viewport[3], figure(shape), figure(made_for), 100 * (std::max(stretch, 1 / stretch) - 1),
             stretch > 1 ? "wide" : "tall"),
         .fix = "give the projection the viewport's width over its height, divided as real numbers, and again after "
                "each resize.",
         .remedy = {fmt::format("stretch={:.4g}{}", 1 / stretch, at_draws(draws))},
         .is_note = !is_usual && !may_be_earlier_shape});
  }
}

}  // namespace glreel::diagnosis
