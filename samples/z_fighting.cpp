// A depth bug: three squares in one plane. Where they overlap their depths differ by rounding alone, so which one is
// seen changes from pixel to pixel and from frame to frame. glPolygonOffset would settle it.
#include <GL/glu.h>

#include "samples/window.h"

namespace {

void square(float x, float y, float half) {
  glVertex3f(x - half, y - half, 0);
  glVertex3f(x + half, y - half, 0);
  glVertex3f(x + half, y + half, 0);
  glVertex3f(x - half, y + half, 0);
}

void draw(float frame, float aspect) {
  glEnable(GL_DEPTH_TEST);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(45, aspect, 1, 20);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslatef(0, 0.1F, -5);
  glPushMatrix();
  glRotatef(-40, 1, 0, 0);
  glRotatef(15 + frame / 2, 0, 0, 1);
  glBegin(GL_QUADS);
  glColor3f(0.92F, 0.3F, 0.26F);
  square(-0.375F, -0.375F, 0.875F);
  glColor3f(0.26F, 0.75F, 0.42F);
  square(0.5F, -0.125F, 0.875F);
  glColor3f(0.28F, 0.52F, 0.98F);
  square(0, 0.5F, 0.875F);
  glEnd();
  glPopMatrix();
}

}  // namespace

int main(int argc, char** argv) { return sample::run({argv, argv + argc}, {.title = "Z-fighting", .draw = draw}); }
