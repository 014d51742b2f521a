// Takes its drawing functions from the library that its argument names. GLFW only makes the context.
#include <dlfcn.h>

#include <string>

#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include "tests/support/lacking.h"

int main(int /*argc*/, char** argv) {
  const std::string_view name = argv[1];
  void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  glfwInit();
  if (name.starts_with("libGLES")) glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
  if (name.starts_with("libGLESv2")) glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
  if (name.starts_with("libGLES") || name.starts_with("libEGL"))
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  GLFWwindow* window = glfwCreateWindow(64, 64, "", nullptr, nullptr);
  if (!window) exit_for_lack_of(("a context for " + std::string(name)).c_str());
  glfwMakeContextCurrent(window);
  const auto find = [&](const char* function) {
    if (!name.starts_with("libEGL") && !name.starts_with("libGLX")) return dlsym(library, function);
    return reinterpret_cast<void* (*)(const char*)>(
        dlsym(library, name[3] == 'E' ? "eglGetProcAddress" : "glXGetProcAddress"))(function);
  };
  const auto fill = [&](int width, GLfloat green) {
    reinterpret_cast<decltype(&glScissor)>(find("glScissor"))(0, 0, width, 64);
    reinterpret_cast<decltype(&glClearColor)>(find("glClearColor"))(1 - green, green, 0, 1);
    reinterpret_cast<decltype(&glClear)>(find("glClear"))(GL_COLOR_BUFFER_BIT);
  };
  reinterpret_cast<decltype(&glEnable)>(find("glEnable"))(GL_SCISSOR_TEST);
  for (int frame = 0; frame < 3; ++frame) {
    fill(64, 0);
    fill(16 * (frame + 1), 1);
    glfwSwapBuffers(window);
  }
}
