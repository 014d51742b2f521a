// What the window system adds: sizes, contexts, threads and fonts.
#include <thread>

#include "tests/scenes/scene.h"

#include <GL/glx.h>

namespace scene {
namespace {

void draw_bar(int frame) { glRectd(-0.8, -0.8, 0.4 * frame - 0.2, 0.6); }

GLFWwindow* hidden_partner() {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  return glfwCreateWindow(16, 16, "partner", nullptr, window());
}

/// The viewport says nothing about the size.
const Scene resizing("resizing", draw_bar, {}, [](int frame) {
  glfwSetWindowSize(window(), std::array{side, 200, 90}.at(frame), std::array{side, 150, 70}.at(frame));
  XSync(glXGetCurrentDisplay(), False);
});

const Scene shared_contexts("shared_contexts", [](int frame) {
  static GLFWwindow* const partner = hidden_partner();
  GLuint texture = 0;
  std::thread uploader([&] {
    glfwMakeContextCurrent(partner);
    texture = new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 128, 128, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise(65536, frame).data());
    for (int call = 0; call < 20'000; ++call) glColor3f(0, 0, 0);
    glFinish();
    glfwMakeContextCurrent(nullptr);
  });
  glPointSize(3);
  glBegin(GL_POINTS);
  for (int point = 0; point < 20'000; ++point) glVertex2d(point * 1e-4 - 1, 0.9);
  glEnd();
  uploader.join();
  glBindTexture(GL_TEXTURE_2D, texture);
  enter_cell(5);
  show_texture();
});

const Scene x_font("x_font", [](int frame) {
  XFontStruct* font = XLoadQueryFont(glXGetCurrentDisplay(), "fixed");
  glXUseXFont(font->fid, 'A', 58, 1000 + 'A');
  XFreeFont(glXGetCurrentDisplay(), font);
  glListBase(1000);
  glWindowPos2i(10, 20 + 30 * frame);
  glCallLists(9, GL_UNSIGNED_BYTE, "Jumpy_gig");
});

}  // namespace
}  // namespace scene
