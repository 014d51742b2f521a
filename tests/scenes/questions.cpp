// Frames about which the tests ask questions whose answers can be worked out on paper.
#include "tests/scenes/scene.h"

#include <GL/glu.h>

namespace scene {
namespace {

/// One unit is one pixel, and z from 0 to -10 is depth from 0 to 1.
void use_pixels() {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, side, 0, side, 0, 10);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
}

void box(float left, float bottom, float right, float top, float distance) {
  glBegin(GL_QUADS);
  glVertex3f(left, bottom, -distance);
  glVertex3f(right, bottom, -distance);
  glVertex3f(right, top, -distance);
  glVertex3f(left, top, -distance);
  glEnd();
}

/// Draws a box of 20 by 30 pixels with something enabled.
void box_with(GLenum capability, float distance) {
  glEnable(capability);
  box(10, 10, 30, 40, distance);
  glDisable(capability);
}

/// Twelve boxes over one another, each of which meets another fate.
void draw_fates(int /*frame*/) {
  // From the start, since zink ignores a plane that is enabled between draws.
  glEnable(GL_CLIP_PLANE1);
  use_pixels();
  glClear(GL_STENCIL_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glColor4f(1, 0, 0, 1);
  box(10, 10, 30, 40, 5);
  glColor4f(0, 1, 0, 0.2F);
  box(20, 10, 50, 40, 6);
  glCullFace(GL_FRONT);
  box_with(GL_CULL_FACE, 4);
  glScissor(0, 0, 15, side);
  box_with(GL_SCISSOR_TEST, 4);
  glAlphaFunc(GL_GREATER, 0.5F);
  box_with(GL_ALPHA_TEST, 4);
  glStencilFunc(GL_EQUAL, 1, 0xFF);
  glStencilOp(GL_INCR, GL_KEEP, GL_KEEP);
  box_with(GL_STENCIL_TEST, 4);
  box(10, 10, 30, 40, -1);
  glClipPlane(GL_CLIP_PLANE1, std::array{-1.0, 0.0, 0.0, 12.0}.data());
  box(10, 10, 30, 40, 4);
  glClipPlane(GL_CLIP_PLANE1, std::array{0.0, 0.0, 0.0, 1.0}.data());
  new_program("void main() { gl_Position = ftransform(); }",
              "void main() { if (gl_FragCoord.x > 11.0) discard; gl_FragColor = vec4(1); }");
  box(10, 10, 30, 40, 3);
  glUseProgram(0);
  glColor4f(0, 0, 1, 1);
  glPolygonOffset(0, -1000);
  box_with(GL_POLYGON_OFFSET_FILL, 5);
  glColor4f(0, 1, 0, 0.2F);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  box_with(GL_BLEND, 2);
  box(10, 10, 30, 40, 2);
}

const Scene fates("fates", draw_fates);
const Scene sampled_fates("sampled_fates", draw_fates, {{GLFW_SAMPLES, 4}});

/// State from an earlier frame, from a list, from before a push, and from a call that failed afterwards.
const Scene origins("origins", [](int frame) {
  if (frame == 0) {
    glDepthFunc(GL_LEQUAL);
    glNewList(1, GL_COMPILE);
    glCullFace(GL_FRONT);
    glEndList();
    glEnable(GL_LIGHT1);
    glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 30);
    new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise(32, 1).data());
    glEnable(GL_TEXTURE_2D);
  }
  if (frame == 1) glCallList(1);
  glDepthFunc(GL_FLOAT);
  check(glGetError() == GL_INVALID_ENUM);
  glLineWidth(2);
  glPushAttrib(GL_LINE_BIT);
  glLineWidth(5);
  glPopAttrib();
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(50, 1.25, 0.5, 80);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslatef(1, 2, -9);
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "arm\x1b");
  glPushMatrix();
  glScalef(5, 5, 5);
  glPopMatrix();
  glPushMatrix();
  glRotatef(30, 0, 1, 0);
  glScalef(2, -3, 4);
  glBegin(GL_POINTS);
  glColor3ub(255, 0, 51);
  glVertex2i(0, 0);
  glEnd();
  glRecti(0, 0, 1, 1);
  glPopMatrix();
  glPopDebugGroup();
  GLUquadric* quadric = gluNewQuadric();
  gluDisk(quadric, 0, 1, 8, 1);
  gluDeleteQuadric(quadric);
});

/// A reversed projection without a far plane, in a uniform block beside a light's, and a geometry shader.
const Scene reversed("reversed",
                     [](int /*frame*/) {
                       const GLuint program =
                           new_program(R"(#version 330
        layout(std140) uniform Both { mat4 a; mat4 b; };
        uniform vec2 shift;
        layout(location = 0) in vec3 corner;
        out vec4 lit;
        void main() { lit = a * vec4(corner, 1); gl_Position = b * vec4(corner + vec3(shift, 0), 1); })",
                                       "#version 330\nin vec4 lit; out vec4 color; void main() { color = lit; }");
                       const std::array<GLfloat, 32> matrices = {
                           1,   0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3,   0,  //
                           0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0,  -1, 0, 0, 0.25, 0};
                       glBindBufferBase(GL_UNIFORM_BUFFER, 0,
                                        new_buffer(GL_UNIFORM_BUFFER, sizeof matrices, matrices.data()));
                       glUniform2f(glGetUniformLocation(program, "shift"), 1, 0);
                       GLuint arrays = 0;
                       glGenVertexArrays(1, &arrays);
                       glBindVertexArray(arrays);
                       new_buffer(GL_ARRAY_BUFFER, 18, std::array<GLshort, 9>{-9, -4, -5, 7, -4, -5, -1, 4, -5}.data());
                       glVertexAttribPointer(0, 3, GL_SHORT, GL_FALSE, 0, nullptr);
                       glEnableVertexAttribArray(0);
                       glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
                       glEnable(GL_DEPTH_TEST);
                       glDepthFunc(GL_GREATER);
                       glClearDepth(0);
                       glClear(GL_DEPTH_BUFFER_BIT);
                       glDrawArrays(GL_TRIANGLES, 0, 3);
                     },
                     {{GLFW_CONTEXT_VERSION_MAJOR, 4},
                      {GLFW_CONTEXT_VERSION_MINOR, 5},
                      {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE}});

/// A perspective from 1 to 3, after a move by 1 along x, for a shader that multiplies from the left.
const Scene row_vectors("row_vectors", [](int /*frame*/) {
  const GLuint program = new_program("uniform mat4 all; void main() { gl_Position = gl_Vertex * all; }",
                                     "void main() { gl_FragColor = vec4(1); }");
  const std::array<GLfloat, 16> rows = {0.5, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, -2, -3, 0, 0, -1, 0};
  glUniformMatrix4fv(glGetUniformLocation(program, "all"), 1, GL_FALSE, rows.data());
  glClear(GL_COLOR_BUFFER_BIT);
  glBegin(GL_TRIANGLES);
  glVertex3f(-4, -1, -2);
  glVertex3f(2, -1, -2);
  glVertex3f(-1, 1, -2.5);
  glEnd();
});

/// Draw 0 has a geometry shader that makes a triangle of each point, draw 1 counts primitives, and draw 2 counts its
/// fragments in a buffer.
const Scene odd_shaders("odd_shaders", [](int /*frame*/) {
  constexpr const char* plain = "#version 430 compatibility\nvoid main() { gl_Position = gl_Vertex; }";
  const GLuint program = new_program(plain, "#version 430\nout vec4 color; void main() { color = vec4(1); }");
  const GLuint shader = glCreateShader(GL_GEOMETRY_SHADER);
  const char* source = R"(#version 430
    layout(points) in; layout(triangle_strip, max_vertices = 3) out;
    void main() { for (int i = 0; i < 3; ++i) { gl_Position = gl_in[0].gl_Position + vec4(i % 2, i / 2, 0, 0) / 2; EmitVertex(); } })";
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glUseProgram(0);
  glLinkProgram(program);
  glUseProgram(program);
  constexpr std::array<GLfloat, 12> corners = {-1, -1, 0, -1, -1, 0, 0, 0, 1, 0, 0, 1};
  glVertexPointer(2, GL_FLOAT, 0, corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawArrays(GL_POINTS, 0, 3);
  new_program(plain, "#version 430\nout vec4 color; void main() { color = vec4(gl_PrimitiveID, 0, 1, 1); }");
  glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_BYTE, std::array<GLubyte, 6>{0, 0, 0, 3, 4, 5}.data());
  new_program(plain, R"(#version 430
    layout(binding = 0) uniform atomic_uint count; out vec4 color;
    void main() { atomicCounterIncrement(count); color = vec4(0, 1, 0, 1); })");
  glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, new_buffer(GL_ATOMIC_COUNTER_BUFFER, 4, "\0\0\0"));
  glRectf(0.5, -1, 1, -0.5);
});

}  // namespace
}  // namespace scene
