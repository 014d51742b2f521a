// never-presented: the drawing is right, but nobody sees it. A double-buffered window needs a swap and a
// single-buffered one a flush, and either must come before the next clear.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void no_swap(const Stage& stage) {
  draw_usual_frame(stage);
  if (!stage.is_faulty) glfwSwapBuffers(glfwGetCurrentContext());
}

void ask_for_single_buffer(bool /*is_faulty*/) { glfwWindowHint(GLFW_DOUBLEBUFFER, GLFW_FALSE); }

void no_flush(const Stage& stage) {
  draw_usual_frame(stage);
  if (!stage.is_faulty) glFlush();
}

// The HUD wants a fresh depth buffer, and takes the colours with it.
void cleared_before_swap(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glClear(stage.is_faulty ? GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
  draw_hud(stage);
}

vec4 read_pixel(int x, int y) {
  vec4 color(0);
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, &color.x);
  return color;
}

// The props are drawn in flat colours only to learn which one is in the middle of the window.
void picking(const Stage& stage) {
  begin(stage);
  for (const Prop& prop : props(stage)) draw(stage, {prop.mesh, prop.model, unlit(prop.paint.color)});
  const vec4 picked = read_pixel(stage.screen.width / 2, stage.screen.height / 2);
  begin(stage);
  draw_floor(stage);
  for (Prop prop : props(stage)) {
    if (glm::distance(prop.paint.color, picked) < 0.05F) prop.paint.color = yellow;
    draw(stage, prop);
  }
  draw_hud(stage);
}

// A small copy of the world goes to the program and never to the window. The HUD shows a colour from it.
void read_back(const Stage& stage) {
  static const Target thumbnail = make_target(80, 60);
  draw_into(thumbnail);
  begin(stage);
  draw_world(stage);
  const vec4 swatch = read_pixel(thumbnail.width / 2, thumbnail.height / 2);
  draw_into(stage.screen);
  draw_usual_frame(stage);
  draw_rectangle(stage, {362, 262}, {30, 30}, unlit(swatch));
}

}  // namespace

Kind never_presented() {
  return {.name = "never-presented",
          .bugs = {{"", no_swap, Route::by_hand},
                   {.name = "no-flush", .draw = no_flush, .route = Route::by_hand, .hint = ask_for_single_buffer},
                   {"cleared", cleared_before_swap}},
          .practices = {{"picking", picking}, {"read-back", read_back}}};
}

}  // namespace gallery
