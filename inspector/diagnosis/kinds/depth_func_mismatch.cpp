// The depth function, the clear value and the projection disagree on which end is near.
#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/wrong_order.h"
#include "schema/enum_names.h"

namespace glreel::diagnosis {
namespace {

bool wants_greater(GLenum function) { return function == GL_GREATER || function == GL_GEQUAL; }
bool wants_less(GLenum function) { return function == GL_LESS || function == GL_LEQUAL; }

bool is_reversed(const SceneDraw& draw) {
  if (!draw.is_perspective) return wants_greater(draw.depth_function);
  const auto projection = draw.camera ? draw.camera->projection() : std::nullopt;
  return projection && projection->is_reversed;
}

bool fits_projection(const SceneDraw& draw) {
  return is_reversed(draw) ? wants_greater(draw.depth_function) : wants_less(draw.depth_function);
}

/// A second pass or an x-ray builds on depth that ordinary draws have left.
std::vector<bool> find_later_passes(const Scene& scene) {
  std::vector<bool> is_later;
  std::map<TargetName, GLenum> first_functions;
  for (const SceneDraw& draw : scene.draws) {
    const auto first = first_functions.find(scene.pass_of(draw).depth_image);
    is_later.push_back(first != first_functions.end() && first->second != draw.depth_function);
    if (draw.tests_depth && draw.writes_depth && (fits_projection(draw) || !draw.is_perspective))
      first_functions.try_emplace(scene.pass_of(draw).depth_image, draw.depth_function);
  }
  return is_later;
}

void explain(const Case& known, float clear_value, bool loses_to_clear, Suspicion& suspicion) {
  const Scene& scene = known.scene;
  const SceneDraw& draw = scene.draws[suspicion.draw];
  const bool reversed = is_reversed(draw);
  const char* function = find_enum_name(draw.depth_function);
  const float farthest = reversed ? 0 : 1;
  const bool is_at_far_plane = fits_projection(draw) && clear_value == farthest;
  const char* wanted =
      reversed ? (is_at_far_plane ? "GL_GEQUAL" : "GL_GREATER") : (is_at_far_plane ? "GL_LEQUAL" : "GL_LESS");
  const std::set<std::size_t> alike = known.draws_where(
      [&](const SceneDraw& other) { return other.depth_function == draw.depth_function && other.space == draw.space; });
  const auto blamed =
      fits_projection(draw) && !is_at_far_plane ? draw.setters.depth_clear_value : draw.setters.depth_function;
  suspicion.blamed = blamed.value_or(draw.setters.projection.value_or(draw.summary.origin));
  suspicion.message = fmt::format(
      "The projection stores what is nearer as {}, the function is {}, and the buffer is cleared to {}, so {}",
      reversed ? "greater" : "less", function, figure(clear_value),
      loses_to_clear
          ? (is_at_far_plane ? "what lies on the far plane is never drawn." : "surfaces lose to the empty buffer.")
          : suspicion.message);
  suspicion.fix = fmt::format("with this projection use glDepthFunc({}) and glClearDepth({}).", wanted, farthest);
  suspicion.remedy = {fmt::format("depth-func={}{}", wanted, at_draws(is_at_far_plane ? suspicion.draws : alike))};
  if (clear_value != farthest)
    suspicion.remedy.push_back(fmt::format("depth-clear={}{}", farthest, at_draws({*alike.begin()})));
}

}  // namespace

void suspect_depth_func_mismatch(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  const std::vector<bool> is_later_pass = find_later_passes(scene);
  Suspicion suspicion{.kind = Kind::depth_func_mismatch, .key = "function"};
  float clear_value = 1;
  const WrongOrder order =
      find_wrong_order(known, [&](const LayerImage& image, const Layer& seen, const Layer& hidden) {
        const auto is_odd = [&](const Layer& layer) {
          return !fits_projection(known.draw_of(layer)) && !is_later_pass[layer.draw];
        };
        const bool is_cause = image.target().target.depth_bits > 0 && known.draw_of(seen).tests_depth &&
                              known.draw_of(hidden).tests_depth && is_odd(*std::max(&seen, &hidden)) &&
                              (known.draw_of(seen).is_perspective || seen.slope > 1e-7);
        if (is_cause) clear_value = seen.clear_value;
        return is_cause;
      });
  if (!order.empty()) {
    suspicion = suspect_order(Kind::depth_func_mismatch, order);
    suspicion.message = order.describe(scene);
  }
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    for (const Layer& layer : layers) {
      const SceneDraw& draw = known.draw_of(layer);
      if (layer.has_passed || layer.met != Layer::cleared || !layer.is_rasterised() || !draw.writes_color ||
          is_later_pass[layer.draw])
        continue;
      // Depth that merely rounds to the far plane is a matter of precision.
      if (fits_projection(draw) && layer.depth != layer.clear_value &&
          layer.clear_value == (is_reversed(draw) ? 0.0F : 1.0F))
        continue;
      if (suspicion.draws.empty()) suspicion.draw = layer.draw;
      suspicion.draws.insert(layer.draw);
      suspicion.evidence.mark(image, pixel);
      clear_value = layer.clear_value;
    }
  });
  if (suspicion.draws.empty()) return;
  explain(known, clear_value, order.empty(), suspicion);
  suspicion.key = "function";
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
