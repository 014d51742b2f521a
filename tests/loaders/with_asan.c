// A sound program for AddressSanitizer. With an argument it has a fault, which must still be found.
#include <GLFW/glfw3.h>
#include <stdlib.h>

#ifdef WITH_OWN_OPTIONS
__attribute__((visibility("default"))) const char* __asan_default_options(void) { return "detect_leaks=0"; }
#endif

int main(int argc, char** argv) {
  (void)argv;
  if (!glfwInit()) return EXIT_FAILURE;
  GLFWwindow* window = glfwCreateWindow(64, 64, "asan", NULL, NULL);
  glfwMakeContextCurrent(window);
  const GLfloat corners[] = {-1, -1, 1, -1, 0, 1};
  // An array that stays enabled after it is freed, and that GL does not read, since texturing is off.
  GLfloat* volatile stale = calloc(6, sizeof *stale);
  glTexCoordPointer(2, GL_FLOAT, 0, stale);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  free(stale);
  glVertexPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glfwSwapBuffers(window);
  if (argc > 1) glColor3f(*stale, 0, 0);
  glfwTerminate();
  return 0;
}
