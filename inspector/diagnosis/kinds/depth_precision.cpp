// Separate surfaces fall on one step of the depth buffer.
#include "inspector/diagnosis/collisions.h"
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

/// The next of 1, 2 and 5 times a power of ten.
double rounded_up(double number) {
  const double power = std::pow(10, std::floor(std::log10(number)));
  constexpr std::array steps = {1.0, 2.0, 5.0, 10.0};
  return power * *std::ranges::lower_bound(steps, std::min(number / power, 10.0));
}

double nearest_in(const Case& known, int space) {
  double nearest = std::numeric_limits<double>::infinity();
  known.for_each_pixel([&](const LayerImage& /*image*/, std::size_t /*pixel*/, Layers layers) {
    for (const Layer& layer : layers) {
      if (layer.is_rasterised() && known.draw_of(layer).space == space)
        nearest = std::min<double>(nearest, layer.distance);
    }
  });
  return nearest;
}

struct Sample {
  double gap = 0;
  double distance = 0;
  std::size_t later = 0;
  std::size_t earlier = 0;
};

void advise(const Case& known, const Sample& usual, Suspicion& suspicion) {
  const SceneDraw& draw = known.scene.draws[usual.later];
  const DepthFormat format = DepthFormat::of(known.scene.pass_of(draw).target);
  const std::string alike =
      at_draws(known.draws_where([&](const SceneDraw& other) { return other.space == draw.space; }));
  const double resolved = draw.scale->gap_at(usual.distance, format);
  suspicion.message = fmt::format(
      "Two surfaces, {}, are {} apart at a distance of {}. With near {}, far {} and {} bits the buffer resolves only "
      "{} there.",
      usual.later == usual.earlier ? "both of this draw" : "this draw and {other}", figure(usual.gap),
      figure(usual.distance), figure(draw.scale->near_plane), figure(draw.scale->far_plane), format.bits,
      figure(resolved));
  if (!draw.is_perspective) {
    const double reach = rounded_up(std::max(std::abs(usual.distance), usual.gap) * 100);
    suspicion.fix =
        fmt::format("bring near and far in around the scene, as to {} and {}.", figure(-reach), figure(reach));
    suspicion.remedy = {fmt::format("near={}{}", -reach, alike), fmt::format("far={}{}", reach, alike)};
    return;
  }
  // The step shrinks in proportion as the near plane moves out.
  const double wanted = rounded_up(draw.scale->near_plane * std::max(20 * resolved / usual.gap, 10.0));
  const double limit = nearest_in(known, draw.space);
  const double nearest = wanted < limit ? wanted : rounded_up(limit / 3);
  const bool needs_bits = nearest < wanted && format.bits < 24;
  suspicion.fix =
      fmt::format("move the near plane out to {}{}.", figure(nearest), needs_bits ? ", and ask for 24 depth bits" : "");
  suspicion.remedy = {fmt::format("near={}{}", nearest, alike)};
  if (needs_bits) suspicion.remedy.emplace_back("depth-bits=24");
}

}  // namespace

void suspect_depth_precision(const Case& known, Suspicions& found) {
  Suspicion suspicion{.kind = Kind::depth_precision, .key = "planes"};
  std::vector<Sample> samples;
  find_collisions(known, [&](const LayerImage& image, std::size_t pixel, const Collision& collision) {
    const SceneDraw& draw = known.draw_of(*collision.later);
    if (!collision.are_separate || !draw.scale) return;
    const auto distance = [&draw](const Layer* layer) {
      return draw.is_perspective ? layer->distance : draw.scale->distance(layer->depth);
    };
    suspicion.evidence.mark(image, pixel);
    suspicion.draws.insert({collision.earlier->draw, collision.later->draw});
    samples.push_back({std::abs(distance(collision.later) - distance(collision.earlier)), distance(collision.later),
                       collision.later->draw, collision.earlier->draw});
  });
  std::erase_if(samples, [](const Sample& sample) { return !(sample.gap > 0); });
  if (samples.empty()) return;
  const auto middle = samples.begin() + std::ssize(samples) / 2;
  std::ranges::nth_element(samples, middle, {}, &Sample::gap);
  const SceneDraw& draw = known.scene.draws[middle->later];
  suspicion.draw = middle->later;
  suspicion.other = middle->earlier;
  suspicion.blamed = draw.setters.projection.value_or(draw.summary.origin);
  advise(known, *middle, suspicion);
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
