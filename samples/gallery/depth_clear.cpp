// depth-not-cleared: the depths of earlier frames stay in the buffer, and things that move lose to their own ghosts.
// The clear may be missing, or be there and do nothing, because glClear obeys the depth mask and the scissor.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void missing_clear(const Stage& stage) {
  // A new depth buffer holds anything, which would make runs differ.
  if (stage.frame == 0) glClear(GL_DEPTH_BUFFER_BIT);
  glClear(stage.is_faulty ? GL_COLOR_BUFFER_BIT : GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  look(stage);
  draw_world(stage);
  draw_hud(stage);
}

// The HUD turns depth writes off, and the next frame turns them on again just too late.
void clear_under_mask(const Stage& stage) {
  if (!stage.is_faulty) glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDepthMask(GL_TRUE);
  look(stage);
  draw_world(stage);
  glDepthMask(GL_FALSE);
  draw_hud(stage);
}

// The same with the HUD's scissor. The sky covers every pixel, so colour needs no clear.
void clear_under_scissor(const Stage& stage) {
  if (!stage.is_faulty) glDisable(GL_SCISSOR_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
  look(stage);
  glDisable(GL_DEPTH_TEST);
  draw_sky(stage, 20);
  glEnable(GL_DEPTH_TEST);
  draw_world(stage);
  glScissor(0, stage.screen.height * 3 / 4, stage.screen.width / 3, stage.screen.height / 4);
  glEnable(GL_SCISSOR_TEST);
  draw_hud(stage);
}

// Circles the props, and soon passes behind them.
void draw_bead(const Stage& stage) {
  const float angle = 3 + tick(stage) / 5;
  stage.painter.set_camera(perspective(aspect(stage)), view_at(0));
  draw(stage, {ball(), standing({3.8F * std::cos(angle), 0.6F, 3.8F * std::sin(angle)}, vec3(0.6F)), {yellow}});
}

// The picture builds up: each frame adds a bead, which the world of the first frame must still hide.
void depth_kept(const Stage& stage) {
  if (stage.frame == 0) {
    begin(stage);
    draw_world(stage);
  }
  constexpr int beads_in_circle = 31;
  if (stage.frame < beads_in_circle) draw_bead(stage);
  draw_hud(stage);
}

// What stands still is drawn once. A copy of its colour and depth then takes the place of the clear.
void depth_copied(const Stage& stage) {
  static const Target backdrop = make_target(stage.screen.width, stage.screen.height);
  if (stage.frame == 0) {
    draw_into(backdrop);
    begin(stage);
    draw_world(stage);
  }
  blit(backdrop, stage.screen, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw_bead(stage);
  draw_hud(stage);
}

}  // namespace

Kind depth_not_cleared() {
  return {.name = "depth-not-cleared",
          .bugs = {{"", missing_clear},
                   {"fbo", missing_clear, Route::textured_quad},
                   {"mask", clear_under_mask},
                   {"scissor", clear_under_scissor}},
          .practices = {{"kept", depth_kept, Route::blit}, {"copied", depth_copied, Route::blit}}};
}

}  // namespace gallery
