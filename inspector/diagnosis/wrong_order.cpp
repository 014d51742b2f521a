#include "inspector/diagnosis/wrong_order.h"

#include <fmt/format.h>

namespace glreel::diagnosis {
namespace {

bool leaves_depth(const Scene& scene, const SceneDraw& draw) {
  return draw.tests_depth && draw.writes_depth && scene.pass_of(draw).target.depth_bits > 0;
}

/// The draws that open a space without leaving depth, as far as they are needed to fill most of the view.
void add_backdrop(const Case& known, const LayerImage& image, int space, std::set<std::size_t>& backdrop) {
  const Scene& scene = known.scene;
  const std::set<std::size_t> own = known.draws_where(
      [&](const SceneDraw& draw) { return draw.space == space && scene.pass_of(draw).name == image.target().name; });
  const auto first_writer =
      std::ranges::find_if(own, [&](std::size_t draw) { return leaves_depth(scene, scene.draws[draw]); });
  if (first_writer == own.begin()) return;
  std::map<std::size_t, double> opened;  // pixels by the draw that covers them first
  for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
    const Layers layers = image.at(pixel);
    const auto first = std::ranges::find_if(
        layers, [&](const Layer& layer) { return layer.is_rasterised() && known.draw_of(layer).space == space; });
    if (first != layers.end()) ++opened[first->draw];
  }
  const auto viewport = scene.draws[*own.begin()].positions.raster.viewport;
  const double view =
      std::min(1.0 * viewport[2] * viewport[3] / image.stride() / image.stride(), static_cast<double>(image.size()));
  double covered = 0;
  for (auto draw = own.begin(); draw != first_writer; ++draw) {
    covered += opened[*draw];
    if (covered < view * (first_writer == own.end() ? 0.95 : 0.4)) continue;
    // With a scene to follow, the sun and the clouds belong to the sky too.
    const std::size_t end = first_writer == own.end() ? known.thing_of(*draw).end : *first_writer;
    return backdrop.insert(own.begin(), own.lower_bound(end));
  }
}

std::set<std::size_t> find_backdrops(const Case& known) {
  std::set<std::size_t> backdrop;
  for (const LayerImage& image : known.images) {
    std::set<int> spaces;
    for (const SceneDraw& draw : known.scene.draws) {
      if (known.scene.pass_of(draw).name == image.target().name && spaces.insert(draw.space).second)
        add_backdrop(known, image, draw.space, backdrop);
    }
  }
  return backdrop;
}

struct Search {
  void compare(const LayerImage& image, std::size_t pixel, const Layer& seen, const Layer& other) {
    const Scene& scene = known.scene;
    if (!other.is_rasterised() || other.is_erased || !known.draw_of(other).is_opaque() ||
        !are_comparable(scene, other, seen))
      return;
    const bool is_hidden = is_clearly_nearer(scene, other, seen);
    if ((!is_hidden && !is_clearly_nearer(scene, seen, other)) || !is_cause(image, seen, other)) return;
    if (!backdrop) backdrop = find_backdrops(known);
    if (backdrop->contains(other.draw)) return;
    if (orders.size() < most_orders)
      orders.insert(is_hidden ? std::pair(id_of(seen), id_of(other)) : std::pair(id_of(other), id_of(seen)));
    if (!is_hidden) return;
    evidence.mark(image, pixel);
    auto& [count, gap] = pairs[{seen.draw, other.draw}];
    if (count++ == 0) gap = seen.distance - other.distance;
  }

  const Case& known;
  const OrderFilter& is_cause;
  std::optional<std::set<std::size_t>> backdrop;
  std::map<std::pair<std::size_t, std::size_t>, std::pair<std::uint64_t, double>> pairs;  // pixels, and a gap
  Orders orders;
  Evidence evidence;
};

}  // namespace

WrongOrder find_wrong_order(const Case& known, const OrderFilter& is_cause) {
  Search search{known, is_cause};
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    const Layer* seen = seen_in(known.scene, layers);
    if (!seen) return;
    for (const Layer& other : layers) search.compare(image, pixel, *seen, other);
  });
  WrongOrder order{std::move(search.evidence)};
  std::uint64_t most = 0;
  for (const auto& [pair, found] : search.pairs) {
    order.seen_draws.insert(pair.first);
    order.hidden_draws.insert(pair.second);
    order.is_within_thing |= found.first > 8 && &known.thing_of(pair.first) == &known.thing_of(pair.second);
    if (found.first > most)
      std::tie(order.seen, order.hidden, order.gap) = std::tuple(pair.first, pair.second, found.second);
    most = std::max(most, found.first);
  }
  order.is_cyclic = has_cycle(search.orders);
  return order;
}

std::string WrongOrder::describe(const Scene& scene) const {
  const std::string nearer = scene.draws[seen].is_perspective ? figure(gap) + " nearer" : "nearer";
  const std::string text = seen == hidden ? fmt::format("one part of the draw covers another that is {}.", nearer)
                                          : fmt::format("the draw covers {{other}}, which is {}.", nearer);
  return is_cyclic ? text + " Some polygons overlap in a ring or cut through each other, so no drawing order can work."
                   : text;
}

Suspicion suspect_order(Kind kind, const WrongOrder& order) {
  Suspicion suspicion{
      .kind = kind, .draw = order.seen, .draws = order.seen_draws, .other = order.hidden, .evidence = order.evidence};
  suspicion.draws.insert(order.hidden_draws.begin(), order.hidden_draws.end());
  return suspicion;
}

}  // namespace glreel::diagnosis
