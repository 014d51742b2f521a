// GL 1.x without pointers that outlive their call.
#include "tests/scenes/scene.h"
#include "tests/support/lacking.h"

namespace scene {
namespace {

void draw_triangle(int frame) {
  glBegin(GL_TRIANGLES);
  for (std::size_t corner = 0; corner < 3; ++corner) {
    glColor3ubv(&corner_colors.at(3 * corner));
    glVertex2fv(&triangle(frame).at(2 * corner));
  }
  glEnd();
}

const Scene attribute_types("attribute_types", [](int frame) {
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glLoadIdentity();
  glScaled(0.1, 0.1, 0.1);
  glEnable(GL_NORMALIZE);
  glBegin(GL_POLYGON);
  glColor3b(100, -5, static_cast<GLbyte>(40 * frame));
  glNormal3b(20, 0, 120);
  glVertex2s(-9, -9);
  glColor4usv(guarded(std::array<GLushort, 4>{0, 60000, 9000, 65535}));
  glNormal3sv(guarded(std::array<GLshort, 3>{0, 9000, 30000}));
  glVertex4dv(guarded(std::array<GLdouble, 4>{18, -16, 0, 2}));
  glColor3ui(0xF0000000, 0, 0x90000000);
  glNormal3d(0.3, 0.1, 0.9);
  glVertex3iv(guarded(std::array<GLint, 3>{8, 7, 1}));
  glColor4d(0.2, 0.9, 1, 1);
  glNormal3i(0, 0, 0x7FFFFFFF);
  glVertex3s(-5, 9, 0);
  glEnd();
});

const Scene lighting_and_fog("lighting_and_fog", [](int frame) {
  for (const GLenum feature : {GL_LIGHTING, GL_LIGHT1, GL_FOG, GL_CLIP_PLANE0}) glEnable(feature);
  glLightfv(GL_LIGHT1, GL_POSITION, guarded(std::array{0.2F, 0.0F, 1.0F, 1.0F}));
  glLightfv(GL_LIGHT1, GL_DIFFUSE, guarded(std::array{1.0F, 0.8F, 0.6F, 1.0F}));
  glLightfv(GL_LIGHT1, GL_SPOT_DIRECTION, guarded(std::array{0.1F, -0.2F, -1.0F}));
  glLightiv(GL_LIGHT1, GL_SPOT_CUTOFF, guarded(std::array{70}));
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, guarded(std::array{0.1F, 0.6F, 0.2F, 1.0F}));
  glMaterialfv(GL_FRONT, GL_SHININESS, guarded(std::array{20.0F}));
  glMaterialiv(GL_FRONT, GL_COLOR_INDEXES, guarded(std::array{1, 2, 3}));
  glFogfv(GL_FOG_COLOR, guarded(std::array{0.9F, 0.1F, 0.9F, 1.0F}));
  glFogiv(GL_FOG_MODE, guarded(std::array{GL_EXP2}));
  glClipPlane(GL_CLIP_PLANE0, guarded(std::array{1.0, 0.3, 0.0, 0.6}));
  glLoadTransposeMatrixd(guarded(std::array<GLdouble, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0.4, 0, 1, -0.5, 0, 0, 0, 1}));
  draw_triangle(frame);
});

const Scene attribute_stacks("attribute_stacks", [](int frame) {
  const auto corners = triangle(frame);
  const auto other = triangle(frame + 1);
  glVertexPointer(2, GL_FLOAT, 0, corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glColor3f(1, 0.5F, 0);
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
  enter_cell(0);
  glColor3f(0, 1, 1);
  glVertexPointer(2, GL_FLOAT, 0, other.data());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisableClientState(GL_VERTEX_ARRAY);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 100);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glPopClientAttrib();
  glPopAttrib();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glWindowPos2i(100, 100);
  glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, guarded(noise(256, frame)));
});

const Scene display_lists("display_lists", [](int frame) {
  const GLuint first = glGenLists(2);
  auto corners = triangle(frame);
  glVertexPointer(2, GL_FLOAT, 0, corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glNewList(first, GL_COMPILE);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glColor3f(1, 0.3F, 0.3F);
  glEndList();
  corners = {};
  enter_cell(0);
  glNewList(first + 1, GL_COMPILE_AND_EXECUTE);
  draw_triangle(frame);
  glEndList();
  glNewList(900, GL_COMPILE);
  enter_cell(5);
  glCallList(first);
  enter_cell(6);
  glEndList();
  glListBase(first);
  glCallList(900);
  glCallLists(2, GL_3_BYTES, guarded(std::array<GLubyte, 6>{0, 0, 1, 0, 0, 7}));
  glDeleteLists(first + 1, 1);
  enter_cell(7);
  glCallLists(2, GL_FLOAT, guarded(std::array{0.0F, 1.0F}));
});

const Scene evaluators("evaluators", [](int frame) {
  const float bend = 0.4F * static_cast<float>(frame);
  glMap1d(GL_MAP1_VERTEX_3, 0, 1, 4, 3, guarded(std::array<GLdouble, 11>{-1, 0.9, 0, 7, 0, bend, 0, 7, 1, 0.9, 0}));
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2,
          guarded(std::array<GLfloat, 12>{-1, -1, 0, 1, -1, 0, -bend, 0, 0, 1, 0.3F, 0}));
  glEnable(GL_MAP1_VERTEX_3);
  glEnable(GL_MAP2_VERTEX_3);
  glMapGrid2f(5, 0, 1, 4, 0, 1);
  glEvalMesh2(GL_LINE, 0, 5, 0, 4);
  glBegin(GL_LINE_STRIP);
  for (int step = 0; step <= 8; ++step) glEvalCoord1d(step / 8.0);
  glEnd();
});

const Scene select_and_feedback("select_and_feedback", [](int frame) {
  std::array<GLuint, 16> hits{};
  std::array<GLfloat, 64> feedback{};
  glSelectBuffer(hits.size(), hits.data());
  glRenderMode(GL_SELECT);
  glInitNames();
  glPushName(42);
  glRectf(-1, -1, 1, 1);
  check(glRenderMode(GL_RENDER) == 1 && hits[3] == 42);
  glFeedbackBuffer(feedback.size(), GL_2D, feedback.data());
  glRenderMode(GL_FEEDBACK);
  draw_triangle(frame + 1);
  check(glRenderMode(GL_RENDER) == 8);
  draw_triangle(frame);
});

const Scene failing_calls("failing_calls", [](int frame) {
  const auto expect = [](GLenum error) { check(glGetError() == error && glGetError() == GL_NO_ERROR); };
  GLubyte* few = guarded(noise(4, 1));
  const auto corners = triangle(frame);
  glVertexPointer(2, GL_FLOAT, 0, corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(9, GL_FLOAT, 0, few);
  expect(GL_INVALID_VALUE);
  glTexImage2D(GL_TEXTURE_2D, -1, GL_RGBA, 512, 512, 0, GL_RGBA, GL_UNSIGNED_BYTE, few);
  expect(GL_INVALID_VALUE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_TRIANGLES, GL_UNSIGNED_BYTE, few);
  expect(GL_INVALID_ENUM);
  glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA, 1024, 1024, 0, GL_RGBA, GL_UNSIGNED_BYTE, few);
  glDeleteTextures(-3, nullptr);
  expect(GL_INVALID_VALUE);
  glDrawElements(GL_TRIANGLES, -1, GL_UNSIGNED_BYTE, few);
  expect(GL_INVALID_VALUE);
  glDrawElements(GL_TRIANGLES, 3, GL_FLOAT, few);
  expect(GL_INVALID_ENUM);
  glDrawArrays(GL_FLOAT, 0, 2'000'000);
  expect(GL_INVALID_ENUM);
  glLoadMatrixf(nullptr);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  expect(GL_INVALID_OPERATION);
  // An error stays pending across calls for which the recorder asks the driver questions.
  glPopMatrix();
  glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, few);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  expect(GL_STACK_UNDERFLOW);
});

/// The far square is drawn last, and wins because the window has no depth buffer.
const Scene no_depth_bits("no_depth_bits",
                          [](int frame) {
                            glEnable(GL_DEPTH_TEST);
                            glLoadIdentity();
                            draw_triangle(frame);
                            glTranslatef(0, 0, 0.5F);
                            glColor3f(1, 1, 1);
                            glRectf(-0.3F, -0.3F, 0.3F, 0.3F);
                          },
                          {{GLFW_DEPTH_BITS, 0}, {GLFW_STENCIL_BITS, 0}});

const Scene multisampling("multisampling", draw_triangle, {{GLFW_SAMPLES, 4}});
const Scene single_buffer("single_buffer", draw_triangle, {{GLFW_DOUBLEBUFFER, GLFW_FALSE}});

void accumulate(int frame) {
  GLint bits = 0;
  glGetIntegerv(GL_ACCUM_RED_BITS, &bits);
  if (bits == 0) exit_for_lack_of("a window with an accumulation buffer");
  glClearAccum(0.1F, 0, 0.05F, 0);
  glClear(GL_ACCUM_BUFFER_BIT);
  for (int pass = 0; pass < 3; ++pass) {
    glClear(GL_COLOR_BUFFER_BIT);
    draw_triangle(frame + pass);
    glAccum(pass == 0 && frame == 0 ? GL_LOAD : GL_ACCUM, 0.3F);
  }
  glAccum(GL_MULT, 0.9F);
  glEnable(GL_SCISSOR_TEST);
  glScissor(10, 30, 100, 90);
  glAccum(GL_ADD, -0.02F);
  glColorMask(GL_TRUE, frame != 1, GL_TRUE, GL_TRUE);
  glAccum(GL_RETURN, 1.2F);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDisable(GL_SCISSOR_TEST);
}

Hints with_accumulation(int alpha_bits) {
  return {{GLFW_ACCUM_RED_BITS, 16},
          {GLFW_ACCUM_GREEN_BITS, 16},
          {GLFW_ACCUM_BLUE_BITS, 16},
          {GLFW_ACCUM_ALPHA_BITS, 2 * alpha_bits},
          {GLFW_ALPHA_BITS, alpha_bits}};
}

const Scene accumulation("accumulation", accumulate, with_accumulation(8));
const Scene accumulation_without_alpha("accumulation_without_alpha", accumulate, with_accumulation(0));

}  // namespace
}  // namespace scene
