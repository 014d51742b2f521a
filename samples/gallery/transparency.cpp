// transparent-order: blending mixes a surface with what is already there, so glass must come after all that lies behind
// it. Drawn sooner, it hides those things with its depth, or ends up looking as if it were behind them.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

constexpr vec3 near_place(0.9F, 1.7F, 3.8F);
constexpr vec3 far_place(-0.1F, 1.4F, 3);

void start_blending(GLenum destination_factor = GL_ONE_MINUS_SRC_ALPHA) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, destination_factor);
}

void glass_before_props(const Stage& stage) {
  begin(stage);
  draw_floor(stage);
  if (!stage.is_faulty) draw_props(stage);
  start_blending();
  draw_pane(stage, near_place, yellow);
  glDisable(GL_BLEND);
  if (stage.is_faulty) draw_props(stage);
  draw_hud(stage);
}

void draw_two_panes(const Stage& stage, GLenum destination_factor, bool is_near_first) {
  begin(stage);
  draw_world(stage);
  start_blending(destination_factor);
  glDepthMask(GL_FALSE);
  if (is_near_first) draw_pane(stage, near_place, yellow);
  draw_pane(stage, far_place, blue);
  if (!is_near_first) draw_pane(stage, near_place, yellow);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  draw_hud(stage);
}

void unsorted_panes(const Stage& stage) { draw_two_panes(stage, GL_ONE_MINUS_SRC_ALPHA, stage.is_faulty); }

// A sum is the same in any order.
void additive(const Stage& stage) { draw_two_panes(stage, GL_ONE, true); }

// The gaps of the fence are dropped and write no depth, so it may come first.
void alpha_test(const Stage& stage) {
  begin(stage);
  start_blending();
  draw(stage, {square(),
               standing(far_place, {3.5F, 2.4F, 1}),
               {.color = yellow, .texture = lattice_texture(), .is_cut_out = true}});
  glDisable(GL_BLEND);
  draw_world(stage);
  draw_hud(stage);
}

}  // namespace

Kind transparent_order() {
  return {.name = "transparent-order",
          .bugs = {{"", glass_before_props}, {"unsorted", unsorted_panes, Route::blit}},
          .practices = {{"additive", additive}, {"alpha-test", alpha_test}}};
}

}  // namespace gallery
