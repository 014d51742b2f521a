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

/// Draws on the front buffer, on both, and copies from one to the other.
const Scene front_and_back("front_and_back", [](int frame) {
  glEnable(GL_DEPTH_TEST);
  glColor3f(1, 0, 0);
  glBegin(GL_TRIANGLES);
  for (std::size_t corner = 0; corner < 3; ++corner)
    glVertex3f(triangle(frame).at(2 * corner), triangle(frame).at(2 * corner + 1), corner == 0 ? -0.5F : 0.5F);
  glEnd();
  glPushAttrib(GL_COLOR_BUFFER_BIT);
  glDrawBuffer(GL_FRONT);
  glClear(GL_COLOR_BUFFER_BIT);
  // The two buffers have one depth buffer between them.
  glEnable(GL_FRAMEBUFFER_SRGB);
  glColor3f(0, 0.3F, 0);
  draw_bar(frame);
  glDisable(GL_FRAMEBUFFER_SRGB);
  show_front();
  glDisable(GL_DEPTH_TEST);
  glDrawBuffer(GL_FRONT_AND_BACK);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 9, 9);
  glClearBufferfv(GL_COLOR, 0, std::array{1.0F, 0.0F, 1.0F, 1.0F}.data());
  glDisable(GL_SCISSOR_TEST);
  glColor3f(1, 1, 0);
  glRectd(0.7, 0.7, 0.9, 0.9);
  glDrawBuffer(GL_FRONT);
  glWindowPos2i(0, 100);
  glCopyPixels(50, 50, 40, 20, GL_COLOR);
  show_front();
  glPopAttrib();
});

/// A rubber band over the picture that was swapped last.
const Scene front_overlay("front_overlay", [](int frame) {
  glDrawBuffer(GL_FRONT);
  glColor3f(0, 1, 0);
  glRectd(0.2 * frame, 0.7, 0.9, 0.9);
  show_front();
  glDrawBuffer(GL_BACK);
  glColor3f(1, 0, 0);
  draw_bar(frame);
});

const Scene srgb("srgb",
                 [](int frame) {
                   glEnable(GL_FRAMEBUFFER_SRGB);
                   glColor3f(0.2F, 0.5F, 0.1F);
                   draw_bar(frame);
                 },
                 {{GLFW_SRGB_CAPABLE, GLFW_TRUE}});

/// Each has its own context, size and objects, under the same names.
const Scene two_windows("two_windows", [](int frame) {
  static GLFWwindow* const second = [] {
    GLFWwindow* made = glfwCreateWindow(80, 50, "second", nullptr, nullptr);
    glfwSetWindowPos(made, 400, 300);
    return made;
  }();
  for (GLFWwindow* each : {second, window()}) {
    glfwMakeContextCurrent(each);
    new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 noise(48, each == second ? frame + 10 : frame).data());
  }
  for (GLFWwindow* each : {second, window()}) {
    glfwMakeContextCurrent(each);
    show_texture();
  }
  present(second);
});

/// Draws on a pbuffer, and copies from there to the window.
const Scene pbuffer("pbuffer", [](int frame) {
  Display* display = glXGetCurrentDisplay();
  GLXContext context = glXGetCurrentContext();
  const GLXDrawable shown = glXGetCurrentDrawable();
  int id = 0;
  int count = 0;
  glXQueryContext(display, context, GLX_FBCONFIG_ID, &id);
  GLXFBConfig config = *glXChooseFBConfig(display, 0, std::array{GLX_FBCONFIG_ID, id, 0}.data(), &count);
  const GLXPbuffer hidden =
      glXCreatePbuffer(display, config, std::array{GLX_PBUFFER_WIDTH, 40, GLX_PBUFFER_HEIGHT, 30, 0}.data());
  check(glXMakeContextCurrent(display, hidden, hidden, context) != 0);
  glViewport(0, 0, 40, 30);
  glClearColor(0.5F, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  draw_bar(frame);
  check(glXMakeContextCurrent(display, shown, hidden, context) != 0);
  glWindowPos2i(20, 20);
  glCopyPixels(0, 0, 40, 30, GL_COLOR);
  glXMakeContextCurrent(display, shown, shown, context);
  glXDestroyPbuffer(display, hidden);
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
