// A learner's first program: GLUT, linked against libGL, with a single buffer.
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <X11/Xlib.h>

#include <cstdlib>

#include "tests/loaders/bars.h"

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_SINGLE | GLUT_RGB);
  glutInitWindowSize(side, side);
  // Softpipe tries to read a window with one buffer before it is mapped.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  glutCreateWindow("");
  glutDisplayFunc([] {
    static int frame = 0;
    if (frame == 3) std::exit(0);
    draw_bar(frame++);
    glFlush();
    glutPostRedisplay();
  });
  glutMainLoop();
}
