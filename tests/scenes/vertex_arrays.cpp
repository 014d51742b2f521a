// Vertex arrays in the program's memory and in buffers.
#include <algorithm>
#include <cstring>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

void point_at(const GLfloat* corners, const GLubyte* colors) {
  glVertexPointer(2, GL_FLOAT, 0, corners);
  glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
}

const Scene changing_arrays("changing_arrays", [](int frame) {
  GLfloat* corners = guarded(triangle(0));
  GLubyte* colors = guarded(corner_colors);
  point_at(corners, colors);
  for (int cell = 0; cell < 4; ++cell) {
    enter_cell(cell);
    std::ranges::copy(triangle(cell), corners);
    std::ranges::copy(noise(9, frame * 4 + cell), colors);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
});

/// Only the elements 5000 to 5002 exist.
const Scene indexed_draws("indexed_draws", [](int frame) {
  constexpr std::ptrdiff_t first = 5000;
  point_at(guarded(triangle(frame)) - 2 * first, guarded(corner_colors) - 3 * first);
  const std::array<GLushort, 3> indices = {5002, 5000, 5001};
  const std::array<GLubyte, 3> relative = {0, 1, 2};
  int cell = 0;
  enter_cell(cell++);
  glDrawArrays(GL_TRIANGLES, first, 3);
  enter_cell(cell++);
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, guarded(indices));
  enter_cell(cell++);
  glDrawRangeElements(GL_TRIANGLES, first, first + 2, 3, GL_UNSIGNED_SHORT, guarded(indices));
  enter_cell(cell++);
  glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, guarded(relative), first);
  enter_cell(cell++);
  glMultiDrawArrays(GL_LINES, guarded(std::array<GLint, 3>{5000, 0, 5001}), guarded(std::array{2, 0, 2}), 3);
  enter_cell(cell++);
  GLushort* list = guarded(indices);
  glMultiDrawElements(GL_LINES, guarded(std::array{2, 2}), GL_UNSIGNED_SHORT,
                      guarded(std::array<const void*, 2>{list, list + 1}), 2);
  enter_cell(cell++);
  glEnable(GL_PRIMITIVE_RESTART);
  glPrimitiveRestartIndex(7);
  glDrawElements(GL_LINE_STRIP, 5, GL_UNSIGNED_INT, guarded(std::array<GLuint, 5>{5000, 5001, 7, 5001, 5002}));
  glDisable(GL_PRIMITIVE_RESTART);
  enter_cell(cell);
  new_buffer(GL_ELEMENT_ARRAY_BUFFER, 8, std::array<GLushort, 4>{0, 5000, 5001, 5002}.data());
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, reinterpret_cast<void*>(2));
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
});

const Scene array_elements("array_elements", [](int frame) {
  GLubyte* colors = guarded(corner_colors);
  point_at(guarded(triangle(frame)), colors);
  glBegin(GL_TRIANGLES);
  for (const int element : {2, 0, 1}) {
    colors[2] = 100 * element;
    glArrayElement(element);
  }
  glEnd();
});

const Scene interleaved_arrays("interleaved_arrays", [](int frame) {
  struct Vertex {
    std::array<GLfloat, 2> place;
    std::array<GLubyte, 4> color;
    std::array<GLfloat, 3> position;
  };
  const auto corners = triangle(frame);
  const std::array<Vertex, 3> vertices = {{{{0, 0}, {255, 200, 200, 255}, {corners[0], corners[1], 0}},
                                           {{1, 0}, {200, 255, 200, 255}, {corners[2], corners[3], 0}},
                                           {{0, 1}, {200, 200, 255, 255}, {corners[4], corners[5], 0}}}};
  for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE0}) {
    glActiveTexture(unit);
    glClientActiveTexture(unit);
    new_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, noise(48, unit).data());
    glEnable(GL_TEXTURE_2D);
    if (unit == GL_TEXTURE0) break;
    glTexCoordPointer(2, GL_FLOAT, 0, guarded(corners));
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  }
  glInterleavedArrays(GL_T2F_C4UB_V3F, 0, guarded(vertices));
  glDrawArrays(GL_TRIANGLES, 0, 3);
});

/// Old programs leave arrays enabled, over memory that is gone, when nothing reads them.
const Scene stale_array("stale_array", [](int frame) {
  point_at(guarded(triangle(frame)), guarded(corner_colors));
  glTexCoordPointer(2, GL_FLOAT, 0, guarded(std::array<GLubyte, 1>{}) + 1);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glDrawArrays(GL_TRIANGLES, 0, 3);
});

const Scene large_arrays("large_arrays", [](int frame) {
  constexpr std::size_t count = 1'200'000;
  glVertexPointer(2, GL_SHORT, 0, guarded(noise(4 * count, frame)));
  glColorPointer(4, GL_UNSIGNED_BYTE, 0, guarded(noise(4 * count, 9)));
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glLoadIdentity();
  glScaled(1e-3, 1e-3, 1);
  glDrawArrays(GL_POINTS, 0, count);
});

const Scene mapped_buffers("mapped_buffers", [](int frame) {
  const auto corners = triangle(frame);
  new_buffer(GL_ARRAY_BUFFER, 64, noise(64, 3).data());
  point_at(nullptr, reinterpret_cast<GLubyte*>(40));
  enter_cell(0);
  std::memcpy(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), corners.data(), sizeof corners);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  enter_cell(1);
  auto* range =
      static_cast<GLubyte*>(glMapBufferRange(GL_ARRAY_BUFFER, 32, 32, GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT));
  std::ranges::copy(corner_colors, range + 8);
  glFlushMappedBufferRange(GL_ARRAY_BUFFER, 8, 9);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  enter_cell(2);
  glBufferSubData(GL_ARRAY_BUFFER, 43, 3, guarded(noise(3, frame)));
  glDrawArrays(GL_TRIANGLES, 0, 3);
  // Positions from the buffer, colours from memory.
  enter_cell(3);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glColorPointer(3, GL_UNSIGNED_BYTE, 0, guarded(noise(9, 5)));
  glDrawArrays(GL_TRIANGLES, 0, 3);
});

const Scene shader_attributes("shader_attributes", [](int frame) {
  const GLuint program = new_program(
      "#version 120\r\nattribute vec3 tint; attribute vec2 corner, shift; uniform mat2 turn; uniform float "
      "gains[3];\r\n"
      "varying vec3 color; void main() { color = tint * gains[2]; gl_Position = vec4(turn * corner + shift, 0, 1); }",
      "#version 120\nvarying vec3 color; void main() { gl_FragColor = vec4(color, 1); }");
  const auto point = [program](const char* name, GLint size, GLenum type, const void* data) {
    const GLint location = glGetAttribLocation(program, name);
    glVertexAttribPointer(location, size, type, GL_TRUE, 0, data);
    glEnableVertexAttribArray(location);
    return location;
  };
  point("corner", 2, GL_FLOAT, guarded(triangle(frame)));
  point("tint", 3, GL_UNSIGNED_BYTE, guarded(corner_colors));
  glVertexAttribDivisor(point("shift", 2, GL_FLOAT, guarded(std::array{-0.5F, -0.5F, 0.5F, 0.5F})), 2);
  glUniformMatrix2fv(glGetUniformLocation(program, "turn"), 1, GL_TRUE, guarded(std::array{0.4F, 0.1F, 0.0F, 0.4F}));
  glUniform1fv(glGetUniformLocation(program, "gains[1]"), 2, guarded(std::array{0.1F, 0.9F}));
  glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 4);
});

}  // namespace
}  // namespace scene
