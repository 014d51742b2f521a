// A farther opaque surface paints over a nearer one, since one of them is drawn with the test off.
#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/wrong_order.h"

namespace glreel::diagnosis {
namespace {

/// A marker, label or outline that is meant to show through the scene: it comes after tested draws, under a glDisable
/// of its own, and does not look like one more object.
bool is_meant_to_show_through(const Case& known, const WrongOrder& order) {
  const Scene& scene = known.scene;
  const SceneDraw& seen = scene.draws[order.seen];
  const auto earlier = std::span(scene.draws).first(order.seen);
  const auto last_tested = std::find_if(earlier.rbegin(), earlier.rend(), [&](const SceneDraw& draw) {
    return draw.tests_depth && draw.space == seen.space;
  });
  if (seen.tests_depth || last_tested == earlier.rend()) return false;
  const bool has_leaked =
      std::any_of(earlier.rbegin(), last_tested, [&](const SceneDraw& draw) { return draw.space != seen.space; });
  const bool is_repeat = std::ranges::any_of(
      earlier, [&](const SceneDraw& draw) { return draw.tests_depth && draw.points == seen.points; });
  const bool looks_like_object = !shape_of(scene, known.thing_of(order.seen)).is_flat &&
                                 (order.is_within_thing || seen.is_lit || seen.is_textured);
  return is_repeat || (!has_leaked && !looks_like_object);
}

}  // namespace

void suspect_no_depth_test(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  const WrongOrder order =
      find_wrong_order(known, [&](const LayerImage& /*image*/, const Layer& seen, const Layer& hidden) {
        const SceneDraw& draw = known.draw_of(seen);
        // Flat pieces without perspective are 2D, whose z nobody looks at.
        const bool is_2d = !draw.is_perspective && seen.slope < 1e-7 && hidden.slope < 1e-7;
        return (!draw.tests_depth || !known.draw_of(hidden).tests_depth) && !is_2d;
      });
  if (order.empty()) return;
  Suspicion suspicion = suspect_order(Kind::no_depth_test, order);
  const SceneDraw& seen = scene.draws[order.seen];
  const SceneDraw& untested = seen.tests_depth ? scene.draws[order.hidden] : seen;
  const bool lacks_buffer = scene.pass_of(seen).target.depth_bits == 0;
  const bool lacks_clear = std::ranges::none_of(scene.clears, [&](const SceneClear& clear) {
    return (clear.reached & GL_DEPTH_BUFFER_BIT) != 0 && scene.passes[clear.pass].name == scene.pass_of(seen).name;
  });
  const std::set<std::size_t> tested = known.draws_where([&](const SceneDraw& draw) {
    return draw.space == seen.space && !draw.tests_depth && draw.setters.depth_test == untested.setters.depth_test &&
           &draw >= &scene.draws[*suspicion.draws.begin()];
  });
  suspicion.blamed = untested.setters.depth_test.value_or(untested.summary.origin);
  suspicion.key = "order";
  suspicion.message =
      (untested.setters.depth_test ? "The depth test is off, and " : "The depth test is never switched on, and ") +
      order.describe(scene);
  suspicion.fix = fmt::format(
      "call glEnable(GL_DEPTH_TEST) before the scene is drawn{}{}.",
      untested.setters.depth_test ? ", in every frame" : "",
      lacks_buffer ? ", and ask for a depth buffer" : (lacks_clear ? ", and clear GL_DEPTH_BUFFER_BIT" : ""));
  suspicion.remedy = {"depth-test=on" + at_draws(tested)};
  if (lacks_buffer) suspicion.remedy.emplace_back("depth-bits=24");
  if (lacks_buffer || lacks_clear) suspicion.remedy.push_back("depth-clear=on" + at_draws({*suspicion.draws.begin()}));
  suspicion.is_note = is_meant_to_show_through(known, order);
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
