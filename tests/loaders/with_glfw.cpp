// GLFW, with the functions from GLEW or from epoxy.
#ifdef WITH_GLEW
#include <GL/glew.h>
#else
#include <epoxy/gl.h>
#endif
#include <GLFW/glfw3.h>

#include "tests/loaders/bars.h"

int main() {
  glfwInit();
  GLFWwindow* window = glfwCreateWindow(side, side, "", nullptr, nullptr);
  glfwMakeContextCurrent(window);
#ifdef WITH_GLEW
  if (glewInit() != GLEW_OK) return 1;
#endif
  for (int frame = 0; frame < 3; ++frame) {
    draw_bar(frame);
    glfwSwapBuffers(window);
  }
}
