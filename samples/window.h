// The window and main loop that every sample shares. A sample runs until its window is closed, or for as many frames
// as its one argument says. Its pictures depend on the frame's number alone, so every run is the same.
#pragma once

#include <GLFW/glfw3.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <span>

namespace sample {

struct Settings {
  const char* title;
  int depth_bits = 24;
  bool is_core = false;
  std::function<void()> set_up;
  std::function<void(float frame, float aspect)> draw;
};

inline int run(std::span<char*> arguments, const Settings& settings) {
  const long frames = arguments.size() > 1 ? std::strtol(arguments[1], nullptr, 10) : -1;
  glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
  if (!glfwInit()) return EXIT_FAILURE;
  glfwWindowHint(GLFW_DEPTH_BITS, settings.depth_bits);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  if (settings.is_core) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  }
  GLFWwindow* window = glfwCreateWindow(400, 400, settings.title, nullptr, nullptr);
  if (!window) return EXIT_FAILURE;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  if (settings.set_up) settings.set_up();
  for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
    int width = 1;
    int height = 1;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(0.09F, 0.10F, 0.13F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    settings.draw(static_cast<float>(frame), static_cast<float>(width) / static_cast<float>(height > 0 ? height : 1));
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
  const bool has_error = glGetError() != GL_NO_ERROR;
  glfwTerminate();
  return has_error ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace sample
