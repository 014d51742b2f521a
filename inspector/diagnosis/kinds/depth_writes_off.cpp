// An opaque surface leaves no depth, so a farther one that comes later paints over it.
#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/wrong_order.h"

namespace glreel::diagnosis {

void suspect_depth_writes_off(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  const WrongOrder order =
      find_wrong_order(known, [&](const LayerImage& image, const Layer& seen, const Layer& hidden) {
        const SceneDraw& draw = known.draw_of(hidden);
        return image.target().target.depth_bits > 0 && &hidden < &seen && hidden.has_passed && draw.tests_depth &&
               !draw.writes_depth && known.draw_of(seen).tests_depth &&
               known.draw_of(seen).depth_function == draw.depth_function;
      });
  if (order.empty()) return;
  Suspicion suspicion = suspect_order(Kind::depth_writes_off, order);
  const SceneDraw& hidden = scene.draws[order.hidden];
  suspicion.blamed = hidden.setters.depth_mask.value_or(hidden.summary.origin);
  suspicion.message = "Opaque surfaces are drawn with depth writes off, and " + order.describe(scene);
  suspicion.fix = "call glDepthMask(GL_TRUE) again before opaque surfaces are drawn, and before glClear.";
  suspicion.remedy = {"depth-mask=on" + at_draws(order.hidden_draws)};
  // The mask may have undone the clear as well.
  const Layer* stale = nullptr;
  known.for_each_pixel([&](const LayerImage& /*image*/, std::size_t /*pixel*/, Layers layers) {
    if (layers[0].met == Layer::stale && layers[0].draw == order.hidden) stale = layers.data();
  });
  if (stale) suspicion.remedy.push_back("depth-clear=on" + at_draws({*suspicion.draws.begin()}));
  // Small flat pieces that face the eye are particles, whose order nobody follows.
  const Thing& thing = known.thing_of(order.hidden);
  const bool faces_eye = thing.box.high.z - thing.box.low.z < 1e-3 * thing.size() ||
                         (hidden.is_cut_out && hidden.is_textured && !shape_of(scene, thing).is_closed);
  suspicion.is_note =
      faces_eye && !scene.draws[order.seen].writes_depth && primitives_in(scene, order.hidden_draws) >= 10;
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
