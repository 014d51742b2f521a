// matrix-stack: pushes and pops do not pair up, so transforms leak into what follows and the stack runs over or dry.
// bad-matrix: a matrix was never filled in, holds NaNs, or has its rows and columns swapped.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void draw_bead_ring(const Stage& stage, bool has_push, bool has_pop) {
  begin(stage);
  draw_world(stage);
  stage.painter.prepare(glm::scale(beside_props(stage), vec3(0.22F)), {yellow});
  for (int bead = 0; bead < 12; ++bead) {
    if (has_push) glPushMatrix();
    glRotatef(30 * static_cast<float>(bead), 0, 0, 1);
    glTranslatef(2.4F, 0, 0);
    stage.painter.submit(ball());
    if (has_pop) glPopMatrix();
  }
  draw_hud(stage);
}

void overflow(const Stage& stage) { draw_bead_ring(stage, true, !stage.is_faulty); }

void underflow(const Stage& stage) { draw_bead_ring(stage, !stage.is_faulty, true); }

// Draws the usual things, and keeps the model-view matrix that the first frame set for the spinner.
void draw_around_spinner(const Stage& stage, void (*draw_spinner)(const Stage&)) {
  begin_still(stage);
  if (stage.frame == 0) stage.painter.prepare(glm::scale(beside_props(stage), vec3(0.7F)), {yellow});
  glPushMatrix();
  draw_world(stage);
  glPopMatrix();
  glColor4fv(&yellow.x);
  draw_spinner(stage);
  glPushMatrix();
  draw_hud(stage);
  glPopMatrix();
}

// One pop is missing in each frame, so the spinner climbs.
void growth(const Stage& stage) {
  draw_around_spinner(stage, [](const Stage& stage) {
    glPushMatrix();
    glTranslatef(0, 0.25F, 0);
    glRotatef(2 * tick(stage), 0, 1, 0);
    stage.painter.submit(box());
    if (!stage.is_faulty) glPopMatrix();
  });
}

// The matrix itself remembers the angle, and the stack stays level.
void accumulated_rotation(const Stage& stage) {
  draw_around_spinner(stage, [](const Stage& stage) {
    glRotatef(3, 0.3F, 1, 0);
    stage.painter.submit(box());
  });
}

constexpr const char* crate_vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 u_camera, u_world;
out float light;
void main() {
  light = 0.7 + dot(normal, vec3(0.1, 0.3, 0.2));
  gl_Position = u_camera * u_world * vec4(position, 1);
})";

constexpr const char* crate_fragment_shader = R"(#version 330 core
in float light;
out vec4 color;
void main() { color = vec4(light * vec3(0.98, 0.8, 0.2), 1); })";

// The crate's matrix goes to GL here and not through the painter, so that it can go wrong. Null leaves it unset.
void draw_with_crate(const Stage& stage, const mat4* world, bool is_transposed = false) {
  begin(stage);
  draw_world(stage);
  if (stage.is_glsl) {
    static const GLuint program = make_program(crate_vertex_shader, crate_fragment_shader);
    const mat4 camera = perspective(aspect(stage)) * view_at(tick(stage));
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_camera"), 1, GL_FALSE, floats(camera));
    if (world) glUniformMatrix4fv(glGetUniformLocation(program, "u_world"), 1, is_transposed, floats(*world));
  } else {
    // An unset uniform holds zeros, as does an array that nothing has filled in.
    const mat4 matrix = world ? *world : mat4(0);
    stage.painter.prepare(mat4(1), {yellow});
    glMultMatrixf(floats(is_transposed ? glm::transpose(matrix) : matrix));
  }
  stage.painter.submit(box());
  draw_hud(stage);
}

void unset(const Stage& stage) {
  const mat4 world = beside_props(stage);
  draw_with_crate(stage, stage.is_faulty ? nullptr : &world);
}

// Normalising an axis of no length divides by zero.
void not_finite(const Stage& stage) {
  const mat4 world = glm::rotate(beside_props(stage), 0.3F, vec3(0, stage.is_faulty ? 0 : 1, 0));
  draw_with_crate(stage, &world);
}

void transposed(const Stage& stage) {
  const mat4 world = beside_props(stage);
  draw_with_crate(stage, &world, stage.is_faulty);
}

// The crate blinks by shrinking to nothing.
void zero_scale(const Stage& stage) {
  const mat4 world = glm::scale(beside_props(stage), vec3(stage.frame % 40 < 20 ? 0 : 1));
  draw_with_crate(stage, &world);
}

}  // namespace

Kind matrix_stack() {
  return {.name = "matrix-stack",
          .bugs = {{"", overflow}, {"underflow", underflow}, {"growth", growth}},
          .practices = {{"accumulated-rotation", accumulated_rotation}},
          .has_glsl = false};
}

Kind bad_matrix() {
  return {.name = "bad-matrix",
          .bugs = {{"", unset}, {"not-finite", not_finite, Route::blit}, {"transposed", transposed}},
          .practices = {{"zero-scale", zero_scale}}};
}

}  // namespace gallery
