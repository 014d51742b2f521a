// A pyramid with a colour at each corner and a cube with one on each face, both spinning.
#include <GL/glu.h>

#include "samples/cube.h"
#include "samples/window.h"

namespace {

void draw_pyramid() {
  glBegin(GL_TRIANGLE_FAN);
  glColor3f(1, 0.9F, 0.3F);
  glVertex3f(0, 1.2F, 0);
  for (const int corner : {4, 5, 1, 0, 4}) {
    glColor3f(corner == 4 || corner == 1 ? 0.9F : 0.1F, 0.2F, corner < 4 ? 0.9F : 0.4F);
    glVertex3fv(sample::cube_corner(corner).data());
  }
  glEnd();
}

void draw_cube() {
  glBegin(GL_QUADS);
  for (const auto& [normal, corners] : sample::cube_faces) {
    glColor3f(0.55F + 0.4F * normal[0], 0.55F + 0.4F * normal[1], 0.55F + 0.4F * normal[2]);
    for (const int corner : corners) glVertex3fv(sample::cube_corner(corner).data());
  }
  glEnd();
}

void draw(float frame, float aspect) {
  glEnable(GL_DEPTH_TEST);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(50, aspect, 1, 30);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslatef(-1.7F, 0, -8);
  glRotatef(25 + 2 * frame, 0, 1, 0);
  draw_pyramid();
  glLoadIdentity();
  glTranslatef(1.7F, 0, -9);
  glRotatef(40 - 1.5F * frame, 1, 1, 0.5F);
  draw_cube();
}

}  // namespace

int main(int argc, char** argv) {
  return sample::run({argv, argv + argc}, {.title = "Pyramid and cube", .draw = draw});
}
