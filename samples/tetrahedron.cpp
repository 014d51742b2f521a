// A lit, culled, flat-shaded tetrahedron under glFrustum, in a window with 16 bits of depth.
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "samples/cube.h"
#include "samples/window.h"

namespace {

void set_up() {
  for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_LIGHTING, GL_LIGHT0}) glEnable(feature);
  glShadeModel(GL_FLAT);
  glLightfv(GL_LIGHT0, GL_POSITION, std::array{0.5F, 0.8F, 1.0F, 0.0F}.data());
  glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, std::array{0.3F, 0.85F, 0.6F, 1.0F}.data());
}

void draw(float frame, float aspect) {
  // Every other corner of a cube.
  constexpr std::array<std::array<int, 3>, 4> faces = {{{1, 2, 7}, {1, 7, 4}, {2, 4, 7}, {1, 4, 2}}};
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-0.7 * aspect, 0.7 * aspect, -0.7, 0.7, 2, 12);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslatef(0, 0, -6);
  glRotatef(20 + 2 * frame, 0.3F, 1, 0);
  glBegin(GL_TRIANGLES);
  for (const auto& face : faces) {
    glm::vec3 sum(0);
    for (const int corner : face) sum += glm::make_vec3(sample::cube_corner(corner).data());
    glNormal3fv(glm::value_ptr(glm::normalize(sum)));
    for (const int corner : face) glVertex3fv(sample::cube_corner(corner).data());
  }
  glEnd();
}

}  // namespace

int main(int argc, char** argv) {
  return sample::run({argv, argv + argc}, {.title = "Tetrahedron", .depth_bits = 16, .set_up = set_up, .draw = draw});
}
