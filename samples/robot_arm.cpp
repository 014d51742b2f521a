// Nested transforms: an arm whose every part is placed relative to the one before, and drawn from one display list.
#include <GL/glu.h>

#include <cmath>

#include "samples/cube.h"
#include "samples/window.h"

namespace {

GLuint box_list = 0;

void set_up() {
  for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE})
    glEnable(feature);
  box_list = glGenLists(1);
  glNewList(box_list, GL_COMPILE);
  glBegin(GL_QUADS);
  for (const auto& [normal, corners] : sample::cube_faces) {
    glNormal3fv(normal.data());
    for (const int corner : corners) glVertex3fv(sample::cube_corner(corner).data());
  }
  glEnd();
  glEndList();
}

/// Draws a part that stands on the origin, and moves the origin to its top.
void add_part(float width, float length) {
  glPushMatrix();
  glScalef(width / 2, length / 2, width / 2);
  glTranslatef(0, 1, 0);
  glCallList(box_list);
  glPopMatrix();
  glTranslatef(0, length, 0);
}

void draw(float frame, float aspect) {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(45, aspect, 1, 40);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  gluLookAt(4, 5, 8, 0, 2, 0, 0, 1, 0);
  glColor3f(0.5F, 0.55F, 0.6F);
  add_part(3, 0.3F);
  glRotatef(frame, 0, 1, 0);
  glRotatef(20, 0, 0, 1);
  glColor3f(1, 0.55F, 0.15F);
  add_part(0.6F, 2.4F);
  glRotatef(-70 + 20 * std::sin(frame / 20), 0, 0, 1);
  glColor3f(1, 0.8F, 0.25F);
  add_part(0.45F, 2);
  glColor3f(0.3F, 0.7F, 1);
  for (const float side : {-1.0F, 1.0F}) {
    glPushMatrix();
    glRotatef(side * 40, 0, 0, 1);
    add_part(0.2F, 0.6F);
    glRotatef(side * -55, 0, 0, 1);
    add_part(0.15F, 0.5F);
    glPopMatrix();
  }
}

}  // namespace

int main(int argc, char** argv) {
  return sample::run({argv, argv + argc}, {.title = "Robot arm", .set_up = set_up, .draw = draw});
}
