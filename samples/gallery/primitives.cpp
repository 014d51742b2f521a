// bad-polygon: GL cuts quads and polygons into triangles as it likes, which is only right if they are flat and convex.
// incomplete-primitive: a draw ends partway through a triangle or quad, and GL drops that one without an error.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

// Leaves the painter ready for a yellow thing beside the props.
void begin_with_world(const Stage& stage, const Paint& paint = {yellow}) {
  begin(stage);
  draw_world(stage);
  stage.painter.prepare(beside_props(stage), paint);
}

// The lattice shows up any crease where GL cuts the shape.
void draw_sign(const Stage& stage, GLenum mode, const std::vector<vec3>& corners) {
  begin_with_world(stage, {.color = yellow, .is_lit = false, .texture = lattice_texture()});
  glBegin(mode);
  for (const vec3& corner : corners) {
    glTexCoord2f(0.5F + corner.x / 1.6F, 0.5F + corner.y / 1.6F);
    glVertex3fv(&corner.x);
  }
  glEnd();
  draw_hud(stage);
}

// A polygon may fill the arrowhead's notch. A fan around the notch cannot.
void concave(const Stage& stage) {
  const vec3 left(-0.7F, -0.7F, 0);
  const vec3 notch(0, 0.1F, 0);
  const vec3 right(0.7F, -0.7F, 0);
  const vec3 tip(0, 0.8F, 0);
  if (stage.is_faulty) {
    draw_sign(stage, GL_POLYGON, {left, notch, right, tip});
  } else {
    draw_sign(stage, GL_TRIANGLE_FAN, {notch, right, tip, left});
  }
}

// One corner is far out of the plane of the other three.
void twisted(const Stage& stage) {
  const float slip = stage.is_faulty ? 1.3F : 0;
  draw_sign(stage, GL_QUADS, {{-0.6F, -0.6F, 0}, {0.6F, -0.6F, 0}, {0.6F, 0.6F, slip}, {-0.6F, 0.6F, 0}});
}

// The corners are listed row by row, as for a strip, and not around the edge.
void bow_tie(const Stage& stage) {
  const float third = stage.is_faulty ? -0.6F : 0.6F;
  draw_sign(stage, GL_QUADS, {{-0.6F, -0.6F, 0}, {0.6F, -0.6F, 0}, {third, 0.6F, 0}, {-third, 0.6F, 0}});
}

// No quad of a waving flag is quite flat, but each is too small for that to show.
void fine_mesh(const Stage& stage) {
  constexpr int side = 16;
  constexpr float swell = 0.08F;
  begin_with_world(stage);
  glBegin(GL_QUADS);
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side;
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
      const vec2 place = (vec2(cell % side, row) + corner) / vec2(side) - 0.5F;
      const vec2 wave(7, 3);
      const float phase = glm::dot(wave, place) + tick(stage) / 8;
      const vec3 normal = glm::normalize(vec3(-swell * std::cos(phase) * wave, 1));
      glNormal3fv(&normal.x);
      glVertex3f(place.x, place.y, swell * std::sin(phase));
    }
  }
  glEnd();
  draw_hud(stage);
}

// The count is taken for the index of the last vertex.
void count_one_short(const Stage& stage) {
  begin_with_world(stage);
  stage.painter.bind(box());
  glDrawArrays(GL_TRIANGLES, 0, vertex_count(box()) - (stage.is_faulty ? 1 : 0));
  draw_hud(stage);
}

void corner_forgotten(const Stage& stage) {
  std::vector<vec3> corners = {{-0.6F, -0.6F, 0}, {0.6F, -0.6F, 0}, {0.6F, -0.1F, 0}, {-0.6F, -0.1F, 0},
                               {-0.6F, 0.1F, 0},  {0.6F, 0.1F, 0},  {0.6F, 0.6F, 0}};
  if (!stage.is_faulty) corners.emplace_back(-0.6F, 0.6F, 0);
  draw_sign(stage, GL_QUADS, corners);
}

}  // namespace

Kind bad_polygon() {
  return {.name = "bad-polygon",
          .bugs = {{"", concave}, {"twisted", twisted}, {"bow-tie", bow_tie, Route::blit}},
          .practices = {{"fine-mesh", fine_mesh}},
          .has_glsl = false};
}

Kind incomplete_primitive() {
  return {.name = "incomplete-primitive",
          .bugs = {{"", count_one_short}, {.name = "quads", .draw = corner_forgotten, .has_glsl = false}}};
}

}  // namespace gallery
