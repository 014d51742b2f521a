// Frames whose draws, primitives, matrices and depths the analysis tests know by heart.
#include "tests/scenes/scene.h"

namespace scene {
namespace {

/// No two primitives of any mode cover the same pixels, and each adds some.
constexpr std::array<GLfloat, 16> ring = {0.9F,  0, 0.6F,  0.7F,  0, 0.9F,  -0.7F, 0.6F,
                                          -0.9F, 0, -0.6F, -0.7F, 0, -0.9F, 0.7F,  -0.6F};
constexpr std::array<GLubyte, 8> in_order = {0, 1, 2, 3, 4, 5, 6, 7};

void in_block(GLenum mode) {
  glBegin(mode);
  for (std::size_t vertex = 0; vertex < 8; ++vertex) glVertex2fv(&ring.at(2 * vertex));
  glEnd();
}

void from_arrays(GLenum mode) { glDrawArrays(mode, 0, 8); }
void from_indices(GLenum mode) { glDrawElements(mode, 8, GL_UNSIGNED_BYTE, in_order.data()); }
void from_elements(GLenum mode) {
  glBegin(mode);
  for (const GLint element : in_order) glArrayElement(element);
  glEnd();
}

/// The ten modes, one in each cell. Blending adds, so a primitive that is drawn twice shows.
template <void (*draw)(GLenum), bool is_listed, bool is_buffered>
void draw_modes(int /*frame*/) {
  auto corners = ring;
  if (is_buffered) new_buffer(GL_ARRAY_BUFFER, sizeof corners, corners.data());
  glVertexPointer(2, GL_FLOAT, 0, is_buffered ? nullptr : corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glColor3f(0.1F, 0.2F, 0);
  if (is_listed) glNewList(2, GL_COMPILE);
  for (GLenum mode = GL_POINTS; mode <= GL_POLYGON; ++mode) {
    enter_cell(static_cast<int>(mode));
    draw(mode);
  }
  if (!is_listed) return;
  glEndList();
  glNewList(1, GL_COMPILE);
  glCallList(2);
  glEndList();
  // The list has its own copy of the vertices.
  corners = {};
  if (is_buffered) glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof corners, corners.data());
  glDrawArrays(GL_POINTS, 0, 0);
  glCallList(1);
}

const Scene blocks("blocks", draw_modes<in_block, false, false>);
const Scene arrays("arrays", draw_modes<from_arrays, false, false>);
const Scene buffers("buffers", draw_modes<from_indices, false, true>);
const Scene elements("elements", draw_modes<from_elements, false, false>);
const Scene listed_blocks("listed_blocks", draw_modes<in_block, true, false>);
const Scene listed_arrays("listed_arrays", draw_modes<from_arrays, true, false>);
const Scene listed_buffers("listed_buffers", draw_modes<from_indices, true, true>);
const Scene listed_elements("listed_elements", draw_modes<from_elements, true, false>);

void instanced(GLenum mode) { glDrawArraysInstanced(mode, 0, 8, 2); }

void indirect(GLenum mode) {
  new_buffer(GL_DRAW_INDIRECT_BUFFER, 16, std::array{8, 1, 0, 0}.data());
  glDrawArraysIndirect(mode, nullptr);
}

/// The shader doubles what its matrix halves, so that only the real vertex stage gives the positions.
template <void (*draw)(GLenum)>
void shade_modes(int frame) {
  const GLuint program = new_program(R"(#version 140
    #extension GL_ARB_compatibility : enable
    uniform mat4 anything;
    void main() { gl_Position = anything * gl_Vertex * vec4(2, 2, 1, 1) + vec4(0, 0, 0.5 * gl_InstanceID, 0); })",
                                     "void main() { gl_FragColor = vec4(0.1, 0.2, 0, 1); }");
  glUniformMatrix4fv(glGetUniformLocation(program, "anything"), 1, GL_FALSE,
                     std::array<GLfloat, 16>{0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}.data());
  draw_modes<draw, false, true>(frame);
}

const Scene shaded("shaded", shade_modes<from_indices>);
const Scene shaded_blocks("shaded_blocks", shade_modes<in_block>);
const Scene instances("instances", shade_modes<instanced>);
const Scene commands("commands", shade_modes<indirect>);
const Scene sampled("sampled", draw_modes<in_block, false, false>, {{GLFW_SAMPLES, 4}});
const Scene offscreen("offscreen", [](int frame) {
  new_framebuffer(side);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw_modes<from_arrays, false, false>(frame);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
});

/// A red square 4 away on the left, a green one 8 away on the right, then an overlay without depth.
const Scene distances("distances", [](int /*frame*/) {
  glEnable(GL_DEPTH_TEST);
  glMatrixMode(GL_TEXTURE);
  glLoadIdentity();
  glScalef(3, 3, 1);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-2, 2, -2, 2, 2, 20);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslatef(0, 0, -4);
  glColor3f(1, 0, 0);
  glRectf(-4, -2, 0, 2);
  glPushMatrix();
  glTranslatef(0, 0, -4);
  glColor3f(0, 1, 0);
  glRectf(-4, -2, 8, 2);
  glPopMatrix();
  glDisable(GL_DEPTH_TEST);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glRectf(-1, 0.75F, 1, 1);
});

const Scene hostile_label("hostile_label", [](int /*frame*/) {
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "%s%n%s##id");
  glRectf(0, 0, 1, 1);
  glPopDebugGroup();
});

}  // namespace
}  // namespace scene
