// culled-winding: GL tells a face's front by the way its corners turn on the screen. When that is not what the program
// meant, culling removes the faces that look at the camera, and things are seen inside out or full of holes.
#include <utility>

#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void begin_culled(const Stage& stage) {
  glEnable(GL_CULL_FACE);
  begin(stage);
}

void wrong_front(const Stage& stage) {
  begin_culled(stage);
  draw_floor(stage);
  if (stage.is_faulty) glFrontFace(GL_CW);
  draw_props(stage);
  glFrontFace(GL_CCW);
  draw_hud(stage);
}

Mesh with_some_faces_turned(Mesh mesh) {
  for (std::size_t corner = 0; corner < mesh.size(); corner += 9) std::swap(mesh[corner], mesh[corner + 1]);
  return mesh;
}

void mixed_winding(const Stage& stage) {
  static const Mesh mesh = stage.is_faulty ? with_some_faces_turned(ball()) : ball();
  begin_culled(stage);
  draw_world(stage);
  draw(stage, {mesh, beside_props(stage), {yellow}});
  draw_hud(stage);
}

// A negative scale turns every face round, so the front must be turned with it.
void mirrored_transform(const Stage& stage) {
  begin_culled(stage);
  draw_world(stage);
  if (!stage.is_faulty) glFrontFace(GL_CW);
  draw(stage, {box(), glm::scale(beside_props(stage), {-1, 1, 1}), {yellow}});
  glFrontFace(GL_CCW);
  draw_hud(stage);
}

// Only the backs go in the map, which keeps lit faces from shadowing themselves.
void shadow_pass(const Stage& stage) {
  static const Target map = make_target(256, 256, GL_DEPTH_COMPONENT24, GL_NONE);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  cast_shadows(stage, map);
  glCullFace(GL_BACK);
  begin(stage);
  draw_shadowed_floor(stage, map);
  draw_props(stage);
  draw_hud(stage);
}

// The back of a slightly larger copy shows as a rim.
void outline(const Stage& stage) {
  begin_culled(stage);
  draw_world(stage);
  glCullFace(GL_FRONT);
  for (const Prop& prop : props(stage)) draw(stage, {prop.mesh, glm::scale(prop.model, vec3(1.08F)), unlit(ink)});
  glCullFace(GL_BACK);
  draw_hud(stage);
}

// The room is an ordinary box, seen from within.
void interior(const Stage& stage) {
  begin_culled(stage);
  draw_world(stage);
  glCullFace(GL_FRONT);
  draw(stage, {box(),
               standing({0, 4.8F, 3}, {14, 10, 18}),
               {.color = vec4(0.6F, 0.45F, 0.35F, 1), .is_lit = false, .texture = lattice_texture()}});
  glCullFace(GL_BACK);
  draw_hud(stage);
}

// The props are drawn upside down beneath a floor that lets them show through.
void mirror(const Stage& stage) {
  begin_culled(stage);
  glFrontFace(GL_CW);
  for (const Prop& prop : props(stage))
    draw(stage, {prop.mesh, glm::scale(mat4(1), {1, -1, 1}) * prop.model, prop.paint});
  glFrontFace(GL_CCW);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  draw_floor(stage, 0.6F);
  glDisable(GL_BLEND);
  draw_props(stage);
  draw_hud(stage);
}

}  // namespace

Kind culled_winding() {
  return {
      .name = "culled-winding",
      .bugs = {{"", wrong_front}, {"mixed", mixed_winding}, {"mirrored", mirrored_transform, Route::textured_quad}},
      .practices = {
          {"shadow-pass", shadow_pass}, {"outline", outline}, {"interior", interior, Route::blit}, {"mirror", mirror}}};
}

}  // namespace gallery
