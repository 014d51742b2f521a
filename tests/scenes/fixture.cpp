// The program of tests/fixtures. All its edges lie between pixels, so any driver gives the same pictures.
#include <algorithm>
#include <utility>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

constexpr std::array<GLshort, 8> square = {-1, -1, 1, -1, 1, 1, -1, 1};

void draw_listed_squares(int frame) {
  if (frame == 0) {
    glNewList(7, GL_COMPILE);
    glRecti(-1, -1, 0, 1);
    glEndList();
  }
  glEnable(GL_DEPTH_TEST);
  glColor3ub(255, 0, 0);
  glCallList(7);
  glPushMatrix();
  glTranslated(0.5, 0.25 * frame, 0.5);
  glColor3f(0, 1, 0);
  glCallList(7);
  glPopMatrix();
  glDisable(GL_DEPTH_TEST);
}

/// Large enough to be stored as a blob.
void draw_texture(int frame) {
  constexpr std::size_t width = 128;
  std::vector<GLuint> texels(width * 64);
  for (std::size_t index = 0; index < texels.size(); ++index)
    texels[index] = (index % width / 32 + index / width / 16) % 2 == 0 ? 0xFF00FFFF : 0xFFFF0000;
  if (frame == 0) new_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  glColor3f(1, frame == 1 ? 0 : 1, 1);
  show_texture();
}

void draw_client_array(int frame) {
  constexpr std::array<GLubyte, 6> indices = {0, 1, 2, 0, 2, 3};
  glColor3ub(255, 0, frame == 2 ? 0 : 255);
  glVertexPointer(2, GL_SHORT, 0, square.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawElements(GL_TRIANGLES, indices.size(), GL_UNSIGNED_BYTE, indices.data());
}

void draw_mapped_buffer(int frame) {
  const GLuint buffer = new_buffer(GL_ARRAY_BUFFER, sizeof square, nullptr);
  std::ranges::copy(square, static_cast<GLshort*>(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY)));
  glUnmapBuffer(GL_ARRAY_BUFFER);
  glVertexPointer(2, GL_SHORT, 0, nullptr);
  static const GLuint program = new_program("void main() { gl_Position = gl_Vertex; }",
                                            "uniform vec4 tint;\nvoid main() { gl_FragColor = tint; }");
  glUseProgram(program);
  glUniform4f(glGetUniformLocation(program, "tint"), 0, 1, frame == 0 ? 0 : 1, 1);
  glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
  glUseProgram(0);
  glDisableClientState(GL_VERTEX_ARRAY);
  glDeleteBuffers(1, &buffer);
}

/// Vertices that never repeat are stored in columns. These are out of view, and an error in any would move the square.
void draw_after_long_row(int quads) {
  glColor3f(1, 1, 1);
  glBegin(GL_QUADS);
  for (int step = 4 * quads; step > 0; --step) glVertex3i(1237 * step, -911 * step, 7919 * step);
  for (std::size_t corner = 0; corner < square.size(); corner += 2)
    glVertex3i(square.at(corner), square.at(corner + 1), 0);
  glEnd();
}

const Scene fixture("fixture", [](int frame) {
  int cell = 0;
  for (const auto draw : {draw_listed_squares, draw_texture, draw_client_array, draw_mapped_buffer}) {
    enter_cell(std::exchange(cell, cell + 5));
    draw(frame);
  }
  enter_cell(3);
  draw_after_long_row(frame == 1 ? static_cast<int>(seed()) : 0);
});

}  // namespace
}  // namespace scene
