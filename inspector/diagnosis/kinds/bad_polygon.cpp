// GL draws a polygon or quad rightly only if it is flat and convex.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

enum class Flaw : std::uint8_t { none, twisted, concave, crossed };

/// Polygons are drawn as a fan from their first corner. A quad may be split along either diagonal.
Flaw flaw_of(const SceneDraw& draw, const std::vector<std::uint32_t>& corners) {
  const std::size_t count = corners.size();
  Flaw worst = Flaw::none;
  int folded_splits = 0;
  for (std::size_t hub = 0; hub < (count == 4 ? 2 : 1); ++hub) {
    std::vector<glm::dvec3> normals;
    for (std::size_t step = 1; step + 1 < count; ++step)
      normals.push_back(
          normal_of(draw, std::array{corners[hub], corners[(hub + step) % count], corners[(hub + step + 1) % count]}));
    const glm::dvec3 largest = std::ranges::max(normals, {}, [](glm::dvec3 normal) { return glm::length(normal); });
    double least = 1;
    for (const glm::dvec3 normal : normals) {
      if (glm::length(normal) > 0.01 * glm::length(largest))
        least = std::min(least, glm::dot(glm::normalize(normal), glm::normalize(largest)));
    }
    folded_splits += least < -0.5 ? 1 : 0;
    // At 40 degrees a crease shows, which a fine mesh does not come near.
    worst = std::max(worst, least < -0.5 ? Flaw::concave : (least < 0.77 ? Flaw::twisted : Flaw::none));
  }
  return folded_splits == 2 ? Flaw::crossed : worst;
}

std::map<std::uint64_t, Flaw> find_flaws(const Scene& scene) {
  std::map<std::uint64_t, Flaw> flaws;
  for (std::uint32_t number = 0; number < scene.draws.size(); ++number) {
    const SceneDraw& draw = scene.draws[number];
    if (!draw.writes_color || !draw.is_filled || draw.positions.topology.mode < GL_QUADS ||
        draw.positions.topology.mode > GL_POLYGON)
      continue;
    Layer place{number};
    draw.positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      const Flaw flaw = primitive.corners.size() > 3 ? flaw_of(draw, primitive.corners) : Flaw::none;
      if (flaw != Flaw::none) flaws[id_of(place)] = flaw;
      ++place.primitive;
    });
  }
  return flaws;
}

std::map<std::uint64_t, Evidence> find_seen(const Case& known, const std::map<std::uint64_t, Flaw>& flaws) {
  std::map<std::uint64_t, Evidence> seen;
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    const Layer* wall = seen_in(known.scene, layers);
    for (const Layer& layer : layers) {
      const bool shows = &layer == wall || (layer.has_passed && !layer.is_erased && (!wall || &layer > wall));
      if (shows && flaws.contains(id_of(layer)) && (seen.size() < 256 || seen.contains(id_of(layer))))
        seen[id_of(layer)].mark(image, pixel);
    }
  });
  return seen;
}

}  // namespace

void suspect_bad_polygon(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  std::map<std::uint64_t, Flaw> flaws = find_flaws(scene);
  if (flaws.empty()) return;
  std::set<std::size_t> told;
  for (auto& [id, evidence] : find_seen(known, flaws)) {
    const Flaw flaw = flaws[id];
    const std::size_t number = id >> 32;
    const SceneDraw& draw = scene.draws[number];
    // In a small piece of a curved surface the flaw is smaller still.
    if (evidence.count() < (flaw == Flaw::twisted ? 400 : 100) || !told.insert(number).second) continue;
    const Thing& thing = known.thing_of(number);
    const driver::Target& target = scene.pass_of(draw).target;
    const bool is_lost_in_mesh = primitives_in(scene, draws_of(thing)) >= 50 &&
                                 evidence.count() * 100 < std::uint64_t{1} * target.width * target.height;
    const char* what =
        flaw == Flaw::crossed
            ? "has edges that cross, like a bow tie"
            : (flaw == Flaw::concave ? "is concave, so it is filled past its outline"
                                     : "is twisted, so it shows a crease along whichever diagonal the driver picks");
    found.push_back({.kind = Kind::bad_polygon,
                     .blamed = draw.summary.origin,
                     .draw = number,
                     .draws = {number},
                     .message = fmt::format("Primitive {}, a {}, {}.", id & 0xFFFFFFFF,
                                            draw.positions.topology.mode == GL_POLYGON ? "polygon" : "quad", what),
                     .fix = flaw == Flaw::crossed
                                ? "list the corners in order around the outline; only a strip takes them in a zigzag."
                                : "split it into triangles yourself, or with GLU's tessellator.",
                     .proof = Proof::visibility,
                     .evidence = std::move(evidence),
                     .is_note = is_lost_in_mesh});
  }
}

}  // namespace glreel::diagnosis
