// bad-normals: fixed lighting needs a normal of length 1 at each vertex. With none a ball looks like a disc, and a
// scale changes their length and with it the brightness. color-range: floats run from 0 to 1 and bytes from 0 to 255.
// Mixed up, they give black or a clipped colour.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

// A whole frame, in which `draw_thing` draws what stands beside the props.
template <void (*draw_thing)(const Stage&)>
void frame_with(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  stage.painter.prepare(beside_props(stage), {yellow});
  draw_thing(stage);
  draw_hud(stage);
}

void ball_without_normals(const Stage& stage) {
  glBegin(GL_TRIANGLES);
  for (const Vertex& vertex : ball()) {
    if (!stage.is_faulty) glNormal3fv(&vertex.normal.x);
    glVertex3fv(&vertex.position.x);
  }
  glEnd();
}

void ball_with_scaled_normals(const Stage& stage) {
  if (stage.is_faulty) glDisable(GL_NORMALIZE);
  glScalef(1.4F, 1.4F, 1.4F);
  stage.painter.submit(ball());
  glEnable(GL_NORMALIZE);
}

// One normal is right for every vertex of a flat thing.
void flat_disc(const Stage& /*stage*/) {
  glNormal3f(0, 0, 1);
  glBegin(GL_TRIANGLE_FAN);
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const float angle = glm::radians(static_cast<float>(degrees));
    glVertex2f(0.6F * std::cos(angle), 0.6F * std::sin(angle));
  }
  glEnd();
}

void box_with_fractions_as_bytes(const Stage& stage) {
  glColor3ub(stage.is_faulty ? 1 : 255, 0, 0);
  stage.painter.submit(box());
}

void box_with_bytes_as_floats(const Stage& stage) {
  if (stage.is_faulty) {
    glColor3f(255, 128, 0);
  } else {
    glColor3ub(255, 128, 0);
  }
  stage.painter.submit(box());
}

// A glow that pulses a little past full brightness.
void glowing_box(const Stage& stage) {
  const float glow = 1.1F + 0.1F * std::sin(tick(stage) / 6);
  glColor3f(glow, 0.6F * glow, 0.2F * glow);
  stage.painter.submit(box());
}

}  // namespace

Kind bad_normals() {
  return {.name = "bad-normals",
          .bugs = {{"", frame_with<ball_without_normals>}, {"scaled", frame_with<ball_with_scaled_normals>}},
          .practices = {{"flat", frame_with<flat_disc>}},
          .has_glsl = false};
}

Kind color_range() {
  return {.name = "color-range",
          .bugs = {{"", frame_with<box_with_fractions_as_bytes>},
                   {"floats", frame_with<box_with_bytes_as_floats>, Route::blit}},
          .practices = {{"slightly-over", frame_with<glowing_box>}},
          .has_glsl = false};
}

}  // namespace gallery
