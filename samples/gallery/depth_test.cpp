// no-depth-test and no-depth-buffer: nothing compares depths, so whatever is drawn last is seen, however far it is.
// Either the test is off, or it is on and has no buffer to work with.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void test_off(const Stage& stage) {
  begin(stage);
  if (stage.is_faulty) glDisable(GL_DEPTH_TEST);
  draw_world(stage);
  draw_hud(stage);
}

// The first frame is right. Every later one inherits the HUD's state.
void test_left_off_by_hud(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glDisable(GL_DEPTH_TEST);
  draw_gauges(stage);
  if (!stage.is_faulty) glEnable(GL_DEPTH_TEST);
}

// The sky is nearer than anything else, but leaves no depth behind.
void sky_first(const Stage& stage) {
  begin(stage);
  glDisable(GL_DEPTH_TEST);
  draw_sky(stage, 2);
  glEnable(GL_DEPTH_TEST);
  draw_world(stage);
  draw_hud(stage);
}

void hud_over_props(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glDisable(GL_DEPTH_TEST);
  draw_rectangle(stage, {185, 149}, {30, 2}, unlit(yellow));
  draw_rectangle(stage, {199, 135}, {2, 30}, unlit(yellow));
  draw_hud(stage);
}

void cards(const Stage& stage) {
  clear();
  draw_cards(stage);
  draw_hud(stage);
}

void cards_with_test_off(const Stage& stage) {
  glDisable(GL_DEPTH_TEST);
  cards(stage);
}

void ask_for_no_depth(bool /*is_faulty*/) { glfwWindowHint(GLFW_DEPTH_BITS, 0); }

void forget_depth_bits(bool is_faulty) { glfwWindowHint(GLFW_DEPTH_BITS, is_faulty ? 0 : 24); }

void framebuffer_without_depth(const Stage& stage) {
  static const Target target =
      make_target(stage.screen.width, stage.screen.height, stage.is_faulty ? GL_NONE : GL_DEPTH_COMPONENT24);
  draw_into(target);
  draw_usual_frame(stage);
  blit(target, stage.screen);
}

// The world has its depth buffer off screen. The window gets one flat picture, and needs none.
void post_processing(const Stage& stage) {
  static const Target target = make_target(stage.screen.width, stage.screen.height);
  draw_into(target);
  begin(stage);
  draw_world(stage);
  draw_into(stage.screen);
  draw_picture(stage, target.color, {1, 0.85F, 0.6F, 1});
  draw_hud(stage);
}

}  // namespace

Kind no_depth_test() {
  return {
      .name = "no-depth-test",
      .bugs = {{"", test_off}, {"left-by-hud", test_left_off_by_hud}},
      .practices = {{"hud", hud_over_props}, {"sky", sky_first, Route::blit}, {"painters-order", cards_with_test_off}}};
}

Kind no_depth_buffer() {
  return {.name = "no-depth-buffer",
          .bugs = {{.draw = draw_usual_frame, .hint = forget_depth_bits}, {"fbo", framebuffer_without_depth}},
          .practices = {{.name = "2d", .draw = cards, .hint = ask_for_no_depth},
                        {.name = "post-processing", .draw = post_processing, .hint = ask_for_no_depth}}};
}

}  // namespace gallery
