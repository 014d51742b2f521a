// A blended surface comes before something that lies behind it.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

struct Tally {
  std::uint64_t hidden = 0;  // pixels at which the later one lost the depth test
  std::uint64_t painted_over = 0;
};

using DrawPair = std::pair<std::size_t, std::size_t>;  // the blended one first

/// Whether `later` belongs under `glass`, in a picture whose nearest opaque surface is `wall`.
bool belongs_under(const Case& known, const Layer& glass, const Layer& later, const Layer* wall) {
  const Scene& scene = known.scene;
  const SceneDraw& draw = known.draw_of(later);
  const bool is_overlay = !draw.tests_depth && (known.draw_of(glass).tests_depth || !draw.is_perspective);
  if (!later.is_rasterised() || !draw.writes_color || is_overlay || !are_comparable(scene, glass, later) ||
      !is_clearly_nearer(scene, glass, later))
    return false;
  // Light that is added over glass, and not under it, is a trifle.
  if (draw.blending == Blending::commutative && later.has_passed) return false;
  return !wall || wall == &later || !are_comparable(scene, *wall, later) || !is_clearly_nearer(scene, *wall, later);
}

/// Smoke and blur are seldom sorted, and seldom need to be.
bool is_left_unsorted(const Case& known, const std::map<DrawPair, Tally>& pairs, DrawPair worst) {
  constexpr float faint = 0.1F;
  const auto& draws = known.scene.draws;
  const SceneDraw& glass = draws[worst.first];
  const SceneDraw& later = draws[worst.second];
  const bool hides_nothing = std::ranges::all_of(
      pairs, [&](const auto& each) { return each.second.hidden == 0 && !draws[each.first.second].is_opaque(); });
  const bool is_haze = glass.opacity < faint || !shape_of(known.scene, known.thing_of(worst.first)).is_closed;
  return is_haze && (hides_nothing || later.opacity < faint);
}

struct Overlaps {
  std::map<DrawPair, Tally> pairs;
  Orders orders;
  Evidence evidence;
};

bool is_visible_glass(const Case& known, const Layer& layer, const Layer* wall) {
  if (!layer.has_passed || layer.is_erased || known.draw_of(layer).blending != Blending::over) return false;
  return !wall || wall < &layer ||
         (are_comparable(known.scene, *wall, layer) && is_clearly_nearer(known.scene, layer, *wall));
}

void add_overlaps(const Case& known, const LayerImage& image, std::size_t pixel, Layers layers, Overlaps& overlaps) {
  constexpr std::size_t most_layers = 48;
  const Layer* wall = seen_in(known.scene, layers);
  layers = layers.last(std::min(layers.size(), most_layers));
  for (const Layer& glass : layers) {
    if (!is_visible_glass(known, glass, wall)) continue;
    for (const Layer& other : layers) {
      if (!belongs_under(known, glass, other, wall)) continue;
      if (known.draw_of(other).blending == Blending::over && overlaps.orders.size() < most_orders)
        overlaps.orders.emplace(id_of(other), id_of(glass));
      if (&other < &glass) continue;
      overlaps.evidence.mark(image, pixel);
      Tally& tally = overlaps.pairs[{glass.draw, other.draw}];
      ++(other.has_passed ? tally.painted_over : tally.hidden);
    }
  }
}

}  // namespace

void suspect_transparent_order(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  Overlaps overlaps;
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    add_overlaps(known, image, pixel, layers, overlaps);
  });
  const auto& [pairs, orders, evidence] = overlaps;
  Suspicion suspicion{.kind = Kind::transparent_order, .key = "order", .evidence = evidence};
  if (pairs.empty()) return;
  const auto& [pair, tally] = *std::ranges::max_element(
      pairs, {}, [](const auto& each) { return each.second.hidden * 2 + each.second.painted_over; });
  const SceneDraw& glass = scene.draws[suspicion.draw = pair.first];
  suspicion.other = pair.second;
  suspicion.blamed = glass.summary.origin;
  const std::string behind = pair.first == pair.second ? "parts of itself that are" : "{other}, which is";
  suspicion.message =
      fmt::format("A {:.0f}% opaque surface {} {} behind it and drawn later.{}", 100 * glass.opacity,
                  tally.hidden > tally.painted_over ? "writes depth, and hides" : "ends up under", behind,
                  has_cycle(orders) ? " Some blended polygons overlap in a ring or cut through each other, so no "
                                      "drawing order can work until they are split."
                                    : "");
  suspicion.fix = "draw blended surfaces after opaque ones, back to front, with glDepthMask(GL_FALSE).";
  suspicion.draws = known.draws_where([&](const SceneDraw& draw) {
    return draw.blending == Blending::over && draw.space == glass.space && draw.pass == glass.pass;
  });
  suspicion.remedy = {"order=back-to-front" + at_draws(suspicion.draws), "depth-mask=off" + at_draws(suspicion.draws)};
  suspicion.is_note = primitives_in(scene, suspicion.draws) >= 30 && is_left_unsorted(known, pairs, pair);
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
