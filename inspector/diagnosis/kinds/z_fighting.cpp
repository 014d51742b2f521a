// Surfaces in one plane, between which rounding decides.
#include "inspector/diagnosis/collisions.h"
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {

void suspect_z_fighting(const Case& known, Suspicions& found) {
  struct Fight {
    Suspicion suspicion{.kind = Kind::z_fighting, .proof = Proof::contest};
    std::set<std::pair<std::uint64_t, std::uint64_t>> pairs;  // the later primitive first
  };
  std::map<const Thing*, Fight> fights;  // by what is drawn on
  find_collisions(known, [&](const LayerImage& image, std::size_t pixel, const Collision& collision) {
    if (collision.are_separate) return;
    Fight& fight = fights[&known.thing_of(collision.earlier->draw)];
    fight.suspicion.evidence.mark(image, pixel);
    fight.pairs.emplace(id_of(*collision.later), id_of(*collision.earlier));
  });
  for (auto& [thing, fight] : fights) {
    Suspicion& suspicion = fight.suspicion;
    // Each primitive goes one step further forward than all that it lies on.
    std::map<std::uint64_t, int> steps;
    for (const auto& [later, earlier] : fight.pairs) {
      const int below = steps.contains(earlier) ? steps[earlier] : 0;
      steps[later] = std::max(steps[later], std::min(below + 1, 8));
      suspicion.offset_steps[later >> 32][later & 0xFFFFFFFF] = steps[later];
      suspicion.draws.insert({later >> 32, earlier >> 32});
    }
    suspicion.draw = fight.pairs.begin()->first >> 32;
    suspicion.other = fight.pairs.begin()->second >> 32;
    const SceneDraw& draw = known.scene.draws[suspicion.draw];
    const int towards = draw.depth_function == GL_GREATER || draw.depth_function == GL_GEQUAL ? 1 : -1;
    suspicion.blamed = draw.summary.origin;
    suspicion.message =
        fmt::format("{} lie in one plane, so rounding decides which is seen, pixel by pixel and frame by frame.",
                    suspicion.draw == suspicion.other ? "Polygons of the draw" : "The draw and {other}");
    suspicion.fix = fmt::format(
        "move one of them off the plane, or draw the one that belongs on top with GL_POLYGON_OFFSET_FILL and "
        "glPolygonOffset({0}, {0}).",
        towards);
    suspicion.remedy = {fmt::format("polygon-offset={},{}", towards, 4 * towards)};
    found.push_back(std::move(suspicion));
  }
}

}  // namespace glreel::diagnosis
