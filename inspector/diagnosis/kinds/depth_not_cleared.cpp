// Fragments are tested against depth that an earlier frame has left.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

struct Staleness {
  Evidence evidence;
  std::set<std::size_t> draws;
  std::uint64_t painted = 0;  // pixels of the whole target that get a new colour
};

Staleness find_staleness(const Case& known, const LayerImage& image) {
  Staleness found;
  for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
    found.painted += seen_in(known.scene, image.at(pixel)) ? 1 : 0;
    for (const Layer& layer : image.at(pixel)) {
      const SceneDraw& draw = known.draw_of(layer);
      if (layer.met != Layer::stale || !layer.is_rasterised() || !draw.tests_depth || draw.depth_function == GL_ALWAYS)
        continue;
      found.evidence.mark(image, pixel);
      found.draws.insert(layer.draw);
    }
  }
  return found;
}

void explain(const SceneClear* clear, const SceneClear* color_clear, Suspicion& suspicion) {
  const std::string effect = "so the scene is tested against the depths of earlier frames.";
  if (clear && (clear->reached & GL_DEPTH_BUFFER_BIT) == 0) {
    suspicion.blamed = clear->setters.depth_mask.value_or(clear->origin);
    suspicion.message = "Depth writes are still off at glClear, which then leaves the depth buffer alone, " + effect;
    suspicion.fix = "call glDepthMask(GL_TRUE) before glClear.";
  } else if (clear) {
    suspicion.blamed = clear->setters.scissor_test.value_or(clear->origin);
    suspicion.message =
        "The scissor test is still on at glClear, which then clears only part of the depth buffer, " + effect;
    suspicion.fix = "call glDisable(GL_SCISSOR_TEST) before glClear.";
  } else {
    if (color_clear) suspicion.blamed = color_clear->origin;
    suspicion.message = "The colour is made anew but the depth buffer is not cleared, " + effect;
    suspicion.fix = "add GL_DEPTH_BUFFER_BIT to glClear.";
  }
}

}  // namespace

void suspect_depth_not_cleared(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  for (const LayerImage& image : known.images) {
    Staleness stale = image.target().target.depth_bits > 0 ? find_staleness(known, image) : Staleness{};
    if (stale.draws.empty()) continue;
    const std::size_t first = *stale.draws.begin();
    const auto last_clear = [&](GLbitfield buffer) {
      const auto clear = std::find_if(scene.clears.rbegin(), scene.clears.rend(), [&](const SceneClear& each) {
        return each.draws_before <= first && scene.passes[each.pass].name == image.target().name &&
               (each.asked & buffer) != 0;
      });
      return clear == scene.clears.rend() ? nullptr : &*clear;
    };
    const SceneClear* clear = last_clear(GL_DEPTH_BUFFER_BIT);
    const SceneClear* color_clear = last_clear(GL_COLOR_BUFFER_BIT);
    // Depth is kept on purpose with the colour, as a mask that nothing writes to, or in two halves that take turns.
    const auto is_own = [&](const SceneDraw& draw) {
      return scene.pass_of(draw).name == image.target().name && draw.tests_depth && draw.writes_depth &&
             draw.writes_color;
    };
    const DepthMapping& range = scene.draws[first].positions.raster.mapping;
    const bool keeps_color = !color_clear && stale.painted < image.size() * 9 / 10;
    if (!clear && (keeps_color || std::ranges::none_of(scene.draws, is_own) ||
                   std::abs(range.far_value - range.near_value) < 0.51))
      continue;
    Suspicion suspicion{.kind = Kind::depth_not_cleared,
                        .blamed = scene.draws[first].summary.origin,
                        .draw = first,
                        .draws = stale.draws,
                        .evidence = std::move(stale.evidence),
                        .remedy = {"depth-clear=on" + at_draws({first})}};
    explain(clear, color_clear, suspicion);
    found.push_back(std::move(suspicion));
  }
}

}  // namespace glreel::diagnosis
