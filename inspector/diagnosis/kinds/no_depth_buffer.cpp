// The test is on, but there is nothing to test against.
#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/wrong_order.h"

namespace glreel::diagnosis {

void suspect_no_depth_buffer(const Case& known, Suspicions& found) {
  const WrongOrder order =
      find_wrong_order(known, [&](const LayerImage& image, const Layer& seen, const Layer& hidden) {
        return image.target().target.depth_bits == 0 && known.draw_of(seen).tests_depth &&
               known.draw_of(hidden).tests_depth;
      });
  if (order.empty()) return;
  Suspicion suspicion = suspect_order(Kind::no_depth_buffer, order);
  const SceneDraw& seen = known.scene.draws[order.seen];
  const ScenePass& pass = known.scene.pass_of(seen);
  suspicion.blamed = seen.summary.origin;
  suspicion.key = fmt::to_string(pass.name.framebuffer);
  suspicion.message =
      fmt::format("The depth test is on, but {} has no depth buffer, so {}",
                  pass.target.is_window ? "the window" : fmt::format("framebuffer {}", pass.name.framebuffer),
                  order.describe(known.scene));
  suspicion.fix =
      pass.target.is_window
          ? "ask for depth bits when the window is made, as with GLUT_DEPTH, SDL_GL_DEPTH_SIZE or GLFW_DEPTH_BITS."
          : "attach a depth renderbuffer to the framebuffer, and clear it each frame.";
  const std::size_t first =
      *known.draws_where([&](const SceneDraw& draw) { return known.scene.pass_of(draw).name == pass.name; }).begin();
  suspicion.remedy = {"depth-bits=24", "depth-clear=on" + at_draws({first})};
  found.push_back(std::move(suspicion));
}

}  // namespace glreel::diagnosis
