// Frames that end in another state than they start in. Those named "rewinds" can be taken back to their start.
#include "tests/scenes/scene.h"

namespace scene {
namespace {

float shade(int frame) { return 0.2F * static_cast<float>(frame % 5 + 1); }

void draw_bars() {
  for (const float left : {-0.9F, -0.5F, -0.1F, 0.3F}) glRectf(left, -0.6F, left + 0.6F, 0.6F);
}

void add_colors() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
}

/// The matrix, the colour and the clear colour all carry over.
const Scene turning("rewinds_turning", [](int frame) {
  glRectf(-0.5F, -0.5F, 0, 0);
  glRotatef(10, 0, 0, 1);
  glColor3f(shade(frame), 0.5F, 0);
  glClearStencil(frame + 1);
  glStencilMask(0);
  draw_bars();
});

const Scene uniform("rewinds_uniform", [](int frame) {
  static const GLuint program = new_program("void main() { gl_Position = gl_Vertex; }",
                                            "uniform float red; void main() { gl_FragColor = vec4(red, 1, 0, 1); }");
  draw_bars();
  glUniform1f(glGetUniformLocation(program, "red"), shade(frame));
  glRectf(-1, -1, 1, 1);
});

/// On a framebuffer object that is never cleared.
const Scene trails("rewinds_trails", [](int /*frame*/) {
  static const GLuint framebuffer = [] {
    const GLuint made = new_framebuffer(side);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return made;
  }();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  add_colors();
  // Whole steps of a byte, since softpipe rounds sums only when it flushes.
  glColor3ub(25, 12, 0);
  draw_bars();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
});

const Scene two_passes("rewinds_two_passes", [](int frame) {
  static GLuint texture = 0;
  static const GLuint framebuffer = new_framebuffer(side, &texture);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_TEXTURE_2D);
  glColor3f(0, shade(frame), 1);
  draw_bars();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glColor3f(1, 1, 1);
  glBindTexture(GL_TEXTURE_2D, texture);
  show_texture();
});

const Scene two_outputs("rewinds_two_outputs", [](int /*frame*/) {
  static const GLuint framebuffer = [] {
    const GLuint made = new_framebuffer(side);
    const GLuint second = new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second, 0);
    glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    new_program("void main() { gl_Position = gl_Vertex; }",
                "void main() { gl_FragData[0] = vec4(0.2, 0, 0, 1); gl_FragData[1] = vec4(0, 0, 0.2, 1); }");
    return made;
  }();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  add_colors();
  draw_bars();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
});

/// In these two the first draw uses what the frame before left, and is then hidden.
const Scene late_texture("late_texture", [](int frame) {
  [[maybe_unused]] static const GLuint texture = new_texture();
  show_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_FLOAT,
               std::array{shade(frame), 0.0F, 1.0F, 1.0F}.data());
  show_texture();
});

const Scene late_vertices("late_vertices", [](int frame) {
  [[maybe_unused]] static const GLuint buffer = new_buffer(GL_ARRAY_BUFFER, sizeof triangle(0), triangle(0).data());
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof triangle(0), triangle(frame + 1).data());
  glRectf(-1, -1, 1, 1);
});

const Scene growing_stack("growing_stack", [](int /*frame*/) {
  glPushMatrix();
  draw_bars();
});

}  // namespace
}  // namespace scene
