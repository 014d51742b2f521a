// A thing is cut by the near or far plane, or lies behind the camera.
#include <fmt/ranges.h>

#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

/// Of a thing's vertices.
struct Spread {
  std::size_t count = 0;
  std::size_t beside = 0;  // of the view
  std::size_t behind = 0;
  std::size_t opposite = 0;  // behind the eye, where they would be in view if it turned round
  std::size_t too_near = 0;
  std::size_t too_far = 0;
  double nearest = std::numeric_limits<double>::infinity();
  double farthest = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool is_unseen() const { return behind + too_near == count || too_far == count; }
};

void add_vertex(const SceneDraw& draw, glm::vec4 clip, Spread& spread) {
  const double distance = draw.is_perspective ? clip.w : draw.scale->distance(draw.positions.raster.to_window(clip).z);
  const unsigned beyond = draw.positions.raster.planes_beyond(clip);
  const bool is_behind = clip.w <= 0;
  const bool is_beside = std::max(std::abs(clip.x), std::abs(clip.y)) > std::abs(clip.w);
  const bool is_cut = !is_behind && (beyond & (plane::near | plane::far)) != 0;
  ++spread.count;
  spread.behind += is_behind ? 1 : 0;
  spread.opposite += is_behind && !is_beside ? 1 : 0;
  spread.beside += !is_behind && is_beside ? 1 : 0;
  spread.too_near += is_cut && distance < draw.scale->near_plane ? 1 : 0;
  spread.too_far += is_cut && distance >= draw.scale->near_plane ? 1 : 0;
  spread.nearest = std::min(spread.nearest, distance);
  spread.farthest = std::max(spread.farthest, distance);
}

Spread spread_of(const Scene& scene, const Thing& thing) {
  Spread spread;
  for (const SceneDraw& draw : std::span(scene.draws).subspan(thing.first, thing.end - thing.first)) {
    if (!draw.writes_color || !draw.scale || !draw.positions.follows_input()) return {};
    // A shadow that is projected onto a plane has no distances of its own.
    if (draw.is_fixed_function && draw.camera->mode == GL_PROJECTION && has_perspective(draw.modelview)) return {};
    for (const glm::vec4 clip : draw.positions.clip) {
      add_vertex(draw, clip, spread);
    }
  }
  return spread;
}

Suspicion about(const Scene& scene, const Thing& thing) {
  return {.kind = Kind::outside_view,
          .key = thing.key,
          .blamed = scene.draws[thing.first].summary.origin,
          .draw = thing.first,
          .draws = draws_of(thing),
          .must_persist = true};
}

/// `reach` has the nearest and farthest of all that is cut in the thing's space.
std::optional<Suspicion> suspect_cut(const Case& known, const Thing& thing, const Spread& spread, const Spread& reach) {
  Suspicion suspicion = about(known.scene, thing);
  const SceneDraw& draw = known.scene.draws[thing.first];
  const bool is_far = spread.too_far > spread.too_near;
  const double plane = is_far ? draw.scale->far_plane : draw.scale->near_plane;
  const double end = is_far ? spread.farthest : spread.nearest;
  const double margin = (reach.farthest - reach.nearest) / 2;
  const std::string near_plane = figure(draw.is_perspective ? reach.nearest / 2 : reach.nearest - margin);
  const std::string far_plane = figure(draw.is_perspective ? reach.farthest * 1.5 : reach.farthest + margin);
  suspicion.topic = is_far ? "far" : "near";
  suspicion.blamed = draw.setters.projection.value_or(suspicion.blamed);
  suspicion.message = fmt::format("The {} plane, at {}, {}: it reaches from {} to {}, which is {} past the plane.",
                                  is_far ? "far" : "near", figure(plane),
                                  spread.is_unseen() ? "clips the whole object away" : "cuts the object",
                                  figure(spread.nearest), figure(spread.farthest), figure(std::abs(end - plane)));
  const std::string alike =
      at_draws(known.draws_where([&](const SceneDraw& other) { return other.space == draw.space; }));
  std::vector<std::string> moves;
  for (const auto& [name, cut, wanted] :
       {std::tuple("near", spread.too_near, near_plane), std::tuple("far", spread.too_far, far_plane)}) {
    if (cut == 0) continue;
    moves.push_back(fmt::format("the {} plane to {}", name, wanted));
    suspicion.remedy.push_back(fmt::format("{}={}{}", name, wanted, alike));
  }
  suspicion.fix = fmt::format("set {}, or move the object.", fmt::join(moves, " and "));
  bool has_lost_faces = false;
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    const auto is_lost = [&](const Layer& layer) {
      return layer.draw >= thing.first && layer.draw < thing.end && (layer.beyond & (plane::near | plane::far)) != 0;
    };
    for (const Layer& layer : layers) {
      has_lost_faces |= is_lost(layer);
      if (is_lost(layer) && !layer.is_culled) suspicion.evidence.mark(image, pixel);
    }
  });
  // Faces that are culled anyway are no loss.
  return has_lost_faces && !suspicion.evidence.target() ? std::nullopt : std::optional(std::move(suspicion));
}

Suspicion suspect_behind(const Scene& scene, const Thing& thing, const Spread& spread) {
  Suspicion suspicion = about(scene, thing);
  SceneDraw turned = scene.draws[thing.first];
  for (glm::vec4& clip : turned.positions.clip) clip = {clip.x, clip.y, 0, -clip.w};
  suspicion.blamed = turned.setters.modelview.value_or(suspicion.blamed);
  suspicion.message =
      fmt::format("The object is behind the camera, by {} to {}.", figure(-spread.farthest), figure(-spread.nearest));
  suspicion.fix =
      "the camera looks along negative z: move the object to a negative z in eye space, or turn the camera round.";
  suspicion.topic = "behind";
  suspicion.proof = Proof::stated;
  suspicion.pixels = area_of(turned);
  return suspicion;
}

using Spreads = std::vector<std::pair<const Thing*, Spread>>;

void suspect_space(const Case& known, const Spreads& things, Suspicions& found) {
  constexpr std::size_t most = 6;
  const Scene& scene = known.scene;
  const auto count = [&things](auto holds) {
    return std::ranges::count_if(things, [&](const auto& each) { return holds(each.second); });
  };
  const auto unseen = count([](const Spread& spread) { return spread.is_unseen(); });
  const bool is_all_unseen = unseen == std::ssize(things);
  // A world that the camera is inside of has things all around it, and further off than anyone needs to see.
  const bool is_world =
      count([](const Spread& spread) { return spread.beside + spread.behind - spread.opposite == spread.count; }) > 0 ||
      (unseen > 3 && !is_all_unseen);
  std::size_t added = 0;
  Spreads cut;
  Spread reach;
  for (const auto& [thing, spread] : things) {
    const bool is_ahead = spread.behind == 0 && spread.beside * 2 <= spread.count;
    const bool is_ground = (spread.beside > 0 || scene.draws[thing->first].is_fogged) && !is_all_unseen &&
                           (spread.too_far > spread.too_near || shape_of(scene, *thing).is_flat);
    if (added == most || (is_world && spread.is_unseen() && !is_all_unseen)) continue;
    if (spread.behind == spread.count && (spread.opposite * 2 > spread.count || is_all_unseen)) {
      found.push_back(suspect_behind(scene, *thing, spread));
    } else if (is_ahead && !is_ground && spread.too_near + spread.too_far > 0) {
      cut.emplace_back(thing, spread);
      reach.nearest = std::min(reach.nearest, spread.nearest);
      reach.farthest = std::max(reach.farthest, spread.farthest);
    } else {
      continue;
    }
    ++added;
  }
  for (const auto& [thing, spread] : cut) {
    if (auto suspicion = suspect_cut(known, *thing, spread, reach)) found.push_back(std::move(*suspicion));
  }
}

}  // namespace

void suspect_outside_view(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  std::map<int, Spreads> spaces;
  for (const Thing& thing : known.things) {
    if (const Spread spread = spread_of(scene, thing); spread.count > 0)
      spaces[scene.draws[thing.first].space].emplace_back(&thing, spread);
  }
  for (const auto& [space, things] : spaces) suspect_space(known, things, found);
}

}  // namespace glreel::diagnosis
