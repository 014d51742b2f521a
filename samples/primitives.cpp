// The ten primitive types, each made of the same six points, and a triangle that blends red, green and blue.
#include <array>
#include <cmath>

#include "samples/window.h"

namespace {

void enter_cell(int cell) {
  const int column = cell % 4;
  const int row = cell / 4;
  glLoadIdentity();
  glTranslated(-0.75 + 0.5 * column, 0.64 - 0.64 * row, 0);
  glScalef(0.2F, 0.2F, 1);
}

void draw(float frame, float /*aspect*/) {
  constexpr std::array<GLenum, 10> modes = {GL_POINTS,     GL_LINES,          GL_LINE_STRIP,   GL_LINE_LOOP,
                                            GL_TRIANGLES,  GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS,
                                            GL_QUAD_STRIP, GL_POLYGON};
  glPointSize(7);
  glLineWidth(3);
  int cell = 0;
  for (const GLenum mode : modes) {
    enter_cell(cell++);
    glRotatef(2 * frame, 0, 0, 1);
    glBegin(mode);
    for (int vertex = 0; vertex < (mode == GL_QUADS ? 4 : 6); ++vertex) {
      // Strips zigzag across the hexagon; the rest go round it.
      const bool zigzags = mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP;
      const int corner = !zigzags ? vertex : (vertex % 2 == 0 ? vertex / 2 : 5 - vertex / 2);
      glColor3d(1 - vertex / 7.0, 0.35 + vertex / 9.0, 0.25 + cell / 14.0);
      glVertex2d(std::cos(corner * M_PI / 3), std::sin(corner * M_PI / 3));
    }
    glEnd();
  }
  enter_cell(cell);
  glBegin(GL_TRIANGLES);
  glColor3ub(255, 0, 0);
  glVertex2i(-1, -1);
  glColor3ub(0, 255, 0);
  glVertex2i(1, -1);
  glColor3ub(0, 0, 255);
  glVertex2i(0, 1);
  glEnd();
}

}  // namespace

int main(int argc, char** argv) { return sample::run({argv, argv + argc}, {.title = "Primitives", .draw = draw}); }
