// depth-writes-off: opaque things leave no depth behind, so farther ones drawn later pass the test and cover them.
// depth-func-mismatch: the function, the clear value and the projection disagree on which end of the range is near.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void writes_off(const Stage& stage) {
  begin(stage);
  draw_floor(stage);
  if (stage.is_faulty) glDepthMask(GL_FALSE);
  draw_props(stage);
  glDepthMask(GL_TRUE);
  draw_hud(stage);
}

// Sparks are hidden by the world, but must not hide each other.
void particles(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE);
  for (int spark = 0; spark < 24; ++spark) {
    const auto seed = static_cast<float>(spark);
    const float age = glm::fract(seed / 24 + tick(stage) / 60);
    const vec3 centre(1.7F + age * std::sin(seed * 2.4F), 0.4F + 3 * age, 0.6F - seed / 20);
    draw(stage, {square(), standing(centre, vec3(0.45F)), unlit({1, 0.5F, 0.1F, 1}, 0.9F - 0.8F * age)});
  }
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  draw_hud(stage);
}

// The first pass settles the depths, so the second need not write them.
void second_pass(const Stage& stage) {
  begin(stage);
  glDepthFunc(GL_LEQUAL);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_world(stage);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_FALSE);
  draw_world(stage);
  glDepthMask(GL_TRUE);
  draw_hud(stage);
}

// Nothing is greater than the clear value of 1.
void wrong_function(const Stage& stage) {
  glDepthFunc(stage.is_faulty ? GL_GREATER : GL_LESS);
  draw_usual_frame(stage);
}

// Nothing is less than 0.
void wrong_clear_value(const Stage& stage) {
  glClearDepth(stage.is_faulty ? 0 : 1);
  draw_usual_frame(stage);
}

// Reversed Z takes three changes. Without the one to the projection, the farthest surface wins.
void reversed_z(const Stage& stage) {
  glDepthFunc(GL_GREATER);
  glClearDepth(0);
  clear();
  const mat4 reverse = glm::scale(mat4(1), {1, 1, stage.is_faulty ? 1 : -1});
  look(stage, reverse * perspective(aspect(stage)));
  draw_world(stage);
  draw_hud(stage);
}

// GL_GREATER draws just the hidden part of the ball, as a silhouette.
void x_ray(const Stage& stage) {
  const mat4 model = standing({-2.6F + 0.4F * std::sin(tick(stage) / 15), 0.7F, -0.3F}, vec3(1));
  begin(stage);
  draw_world(stage);
  glDepthFunc(GL_GREATER);
  glDepthMask(GL_FALSE);
  draw(stage, {ball(), model, unlit(vec4(1))});
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LESS);
  draw(stage, {ball(), model, {yellow}});
  draw_hud(stage);
}

}  // namespace

Kind depth_writes_off() {
  return {.name = "depth-writes-off",
          .bugs = {{"", writes_off}, {"fbo", writes_off, Route::blit}},
          .practices = {{"particles", particles}, {"second-pass", second_pass, Route::textured_quad}}};
}

Kind depth_func_mismatch() {
  return {.name = "depth-func-mismatch",
          .bugs = {{"", wrong_function}, {"clear-value", wrong_clear_value, Route::blit}, {"projection", reversed_z}},
          .practices = {{"reversed-z", reversed_z, Route::textured_quad}, {"x-ray", x_ray}}};
}

}  // namespace gallery
