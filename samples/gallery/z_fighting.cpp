// z-fighting: a rug lies in the plane of the floor. Their depths differ by rounding alone, so which one is seen changes
// from pixel to pixel and from frame to frame.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

void draw_rug(const Stage& stage, float height) {
  draw(stage, {square(), lying({1.6F, height, 1.6F}, 3.4F, 0.4F), {yellow}});
}

void coplanar_rug(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  draw_rug(stage, stage.is_faulty ? 0 : 0.03F);
  draw_hud(stage);
}

void offset_decal(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-1, -2);
  draw_rug(stage, 0);
  glDisable(GL_POLYGON_OFFSET_FILL);
  draw_hud(stage);
}

void ask_for_stencil(bool /*is_faulty*/) { glfwWindowHint(GLFW_STENCIL_BITS, 8); }

// The stencil marks where the floor is seen, and the rug goes there with no depth test.
void stencilled_decal(const Stage& stage) {
  glClear(GL_STENCIL_BUFFER_BIT);
  begin(stage);
  draw_props(stage);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 1, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  draw_floor(stage);
  glStencilFunc(GL_EQUAL, 1, 1);
  glDisable(GL_DEPTH_TEST);
  draw_rug(stage, 0);
  glDisable(GL_STENCIL_TEST);
  draw_hud(stage);
}

// The same vertices through the same matrices give the same depths, so a second pass can repaint a prop exactly.
template <GLenum function>
void repainted_prop(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  Prop chosen = props(stage).back();
  chosen.paint.color = yellow;
  glDepthFunc(function);
  draw(stage, chosen);
  glDepthFunc(GL_LESS);
  draw_hud(stage);
}

// The two colours of the inlay share a plane, but only touch along their edges.
void shared_edges(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  draw(stage, {chequers(true), beside_props(stage), {yellow}});
  draw(stage, {chequers(false), beside_props(stage), {blue}});
  draw_hud(stage);
}

}  // namespace

Kind z_fighting() {
  return {.name = "z-fighting",
          .bugs = {{"", coplanar_rug}, {"fbo", coplanar_rug, Route::textured_quad}},
          .practices = {{"equal-pass", repainted_prop<GL_EQUAL>},
                        {"lequal-pass", repainted_prop<GL_LEQUAL>, Route::blit},
                        {"offset-decal", offset_decal},
                        {.name = "stencilled-decal", .draw = stencilled_decal, .hint = ask_for_stencil},
                        {"shared-edges", shared_edges}}};
}

}  // namespace gallery
