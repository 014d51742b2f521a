// Faults in the numbers of a perspective projection.
// depth-precision: the near plane is so close that distant surfaces, though apart, share a step of the depth buffer.
// bad-projection: near is not positive, or equals far, so the matrix cannot order depths at all.
// outside-view: a thing never comes wholly between the near and far planes.
// aspect-mismatch: the projection's shape is not the viewport's, so balls come out as eggs.
#include "samples/gallery/scene.h"

// After GL's own header, which must be the first to see GL_GLEXT_PROTOTYPES.
#include <GL/glu.h>

namespace gallery {
namespace {

void set_perspective(const Stage& stage, float aspect, float near, float far) {
  if (stage.is_glsl) {
    look(stage, perspective(aspect, near, far));
    return;
  }
  look(stage, mat4(1));
  glMatrixMode(GL_PROJECTION);
  gluPerspective(field_of_view, aspect, near, far);
  glMatrixMode(GL_MODELVIEW);
}

void draw_between(const Stage& stage, float near, float far, void (*draw_things)(const Stage&) = draw_world) {
  clear();
  set_perspective(stage, aspect(stage), near, far);
  draw_things(stage);
  draw_hud(stage);
}

// The poster hangs a finger's width before its board.
void draw_world_with_poster(const Stage& stage) {
  const mat4 board = glm::scale(beside_props(stage), vec3(1.4F));
  draw_world(stage);
  draw(stage, {square(), board, {blue}});
  draw(stage, {square(), board * standing({0, 0, 0.01F}, vec3(0.8F)), {yellow}});
}

void tiny_near(const Stage& stage) {
  draw_between(stage, stage.is_faulty ? 0.00005F : near_plane, far_plane, draw_world_with_poster);
}

void few_bits(const Stage& stage) {
  static const Target target = make_target(stage.screen.width, stage.screen.height,
                                           stage.is_faulty ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24);
  draw_into(target);
  draw_between(stage, 0.02F, 100, draw_world_with_poster);
  blit(target, stage.screen);
}

// Harmless, as no two surfaces are close together.
void huge_ratio(const Stage& stage) { draw_between(stage, 0.05F, 100000); }

void zero_near(const Stage& stage) { draw_between(stage, stage.is_faulty ? 0 : near_plane, far_plane); }

void negative_near(const Stage& stage) { draw_between(stage, stage.is_faulty ? -1 : near_plane, far_plane); }

void near_equals_far(const Stage& stage) {
  clear();
  // gluPerspective would silently do nothing, and leave no trace of the fault.
  look(stage, perspective(aspect(stage), near_plane, stage.is_faulty ? near_plane : far_plane));
  draw_world(stage);
  draw_hud(stage);
}

// An orthographic projection does not divide by distance, so its near plane may lie behind the camera.
void negative_orthographic_near(const Stage& stage) {
  clear();
  look(stage, glm::ortho(-4 * aspect(stage), 4 * aspect(stage), -4.0F, 4.0F, -20.0F, 20.0F));
  draw_world(stage);
  draw_hud(stage);
}

void infinite_far(const Stage& stage) {
  clear();
  look(stage, glm::infinitePerspective(glm::radians(field_of_view), aspect(stage), near_plane));
  draw_world(stage);
  draw_hud(stage);
}

void cut_by_far(const Stage& stage) { draw_between(stage, near_plane, stage.is_faulty ? 10.6F : far_plane); }

void cut_by_near(const Stage& stage) { draw_between(stage, stage.is_faulty ? 7.8F : near_plane, far_plane); }

// The camera looks down -z, so a thing held before it needs a negative z.
void behind_camera(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  stage.painter.set_camera(perspective(aspect(stage)), mat4(1));
  draw(stage, {box(), standing({1.2F, -0.7F, stage.is_faulty ? 4 : -4}, vec3(0.7F), tick(stage) / 20), {yellow}});
  draw_hud(stage);
}

// A ball is thrown past the camera, again and again.
void moving_off_screen(const Stage& stage) {
  const float flight = glm::fract(tick(stage) / 8);
  begin(stage);
  draw_world(stage);
  draw(stage, {ball(), standing(glm::mix(vec3(2.5F, 1, 0), vec3(2, 7, 19), flight), vec3(1)), {yellow}});
  draw_hud(stage);
}

// Both reach behind the camera, and the ground also passes the far plane.
void floor_and_sky(const Stage& stage) {
  begin(stage);
  draw_sky(stage, 38);
  draw(stage, {square(), lying(vec3(0), 200), {vec4(0.55F, 0.5F, 0.35F, 1)}});
  draw_props(stage);
  draw_hud(stage);
}

void integer_aspect(const Stage& stage) {
  const int rounded_down = stage.screen.width / stage.screen.height;
  clear();
  set_perspective(stage, stage.is_faulty ? static_cast<float>(rounded_down) : aspect(stage), near_plane, far_plane);
  draw_world(stage);
  draw_hud(stage);
}

// Each player gets half of the window, but keeps the projection for the whole of it.
void split_screen(const Stage& stage) {
  const int half = stage.screen.width / 2;
  clear();
  for (const int left : {0, half}) {
    glViewport(left, 0, half, stage.screen.height);
    set_perspective(stage, stage.is_faulty ? aspect(stage) : aspect(stage) / 2, near_plane, far_plane);
    draw_world(stage);
  }
  draw_into(stage.screen);
  draw_hud(stage);
}

// The lamp's view is square and its map is not. Looking the map up undoes the stretch.
void shadow_map(const Stage& stage) {
  static const Target map = make_target(512, 256, GL_DEPTH_COMPONENT24, GL_NONE);
  cast_shadows(stage, map);
  begin(stage);
  draw_shadowed_floor(stage, map);
  draw_props(stage);
  draw_hud(stage);
}

constexpr int face_side = 64;

GLuint make_cube_map() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_CUBE_MAP, texture);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (GLenum face = GL_TEXTURE_CUBE_MAP_POSITIVE_X; face <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z; ++face) {
    glTexImage2D(face, 0, GL_RGBA8, face_side, face_side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }
  return texture;
}

// Six square views, whatever the window's shape. They are shown in a row along its bottom.
void cube_map(const Stage& stage) {
  draw_usual_frame(stage);
  static const Target target = make_target(face_side, face_side);
  static const GLuint texture = make_cube_map();
  const vec3 probe(2.5F, 1.5F, 1);
  for (int face = 0; face < 6; ++face) {
    vec3 ahead(0);
    ahead[face / 2] = face % 2 == 0 ? 1 : -1;
    const vec3 up = ahead.y == 0 ? vec3(0, -1, 0) : vec3(0, 0, ahead.y);
    draw_into(target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, texture, 0);
    clear();
    stage.painter.set_camera(glm::perspective(glm::radians(90.0F), 1.0F, 0.2F, far_plane),
                             glm::lookAt(probe, probe + ahead, up));
    draw_world(stage);
    const int left = 3 + face * (face_side + 2);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, stage.screen.framebuffer);
    // A cube map's faces are stored upside down.
    glBlitFramebuffer(0, 0, face_side, face_side, left + face_side, face_side, left, 0, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  }
  draw_into(stage.screen);
}

}  // namespace

Kind depth_precision() {
  return {.name = "depth-precision",
          .bugs = {{"", tiny_near}, {"16-bits", few_bits}},
          .practices = {{"huge-ratio", huge_ratio}}};
}

Kind bad_projection() {
  return {
      .name = "bad-projection",
      .bugs = {{"", zero_near}, {"negative-near", negative_near}, {"near-equals-far", near_equals_far}},
      .practices = {{"negative-ortho-near", negative_orthographic_near}, {"infinite-far", infinite_far, Route::blit}}};
}

Kind outside_view() {
  return {.name = "outside-view",
          .bugs = {{"", cut_by_far}, {"near", cut_by_near, Route::blit}, {"behind", behind_camera}},
          .practices = {{"moving-off-screen", moving_off_screen}, {"floor-and-sky", floor_and_sky}}};
}

Kind aspect_mismatch() {
  return {.name = "aspect-mismatch",
          .bugs = {{"", integer_aspect}, {"split-screen", split_screen, Route::textured_quad}},
          .practices = {{"shadow-map", shadow_map}, {"cube-map", cube_map}}};
}

}  // namespace gallery
