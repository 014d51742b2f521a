// One scene with one thing changed at a time, so that a what-if on the change has a picture to be held against.
#include "tests/scenes/scene.h"

namespace scene {
namespace {

enum class Change : std::uint8_t {
  none,
  no_depth_test,
  no_depth_writes,
  greater,
  no_clear,
  near_plane,
  far_plane,
  culled,
  clockwise,
  opaque,
  no_offset,
  glass_first,
  glass_unsorted,
  extra_draw,
  moved_vertex,
  other_names
};

struct Quad {
  float x, y, z;
  std::array<GLfloat, 4> color;
};

/// With shaders everything goes through one buffer and one uniform, which each draw overwrites.
template <bool is_shaded>
void draw_quad(const Quad& quad) {
  const auto [x, y, z, color] = quad;
  const std::array<GLfloat, 12> corners = {x, y, z, x + 3, y, z, x + 3, y + 3, z, x, y + 3, z};
  if (is_shaded) {
    glUniform4fv(1, 1, color.data());
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STREAM_DRAW);
    return glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
  }
  glPushMatrix();
  glTranslatef(x, y, z);
  glColor4fv(color.data());
  glRectf(0, 0, 3, 3);
  glPopMatrix();
}

template <bool is_shaded>
void set_planes(float nearest, float farthest) {
  const std::array<GLfloat, 16> matrix = {1,
                                          0,
                                          0,
                                          0,
                                          0,
                                          1,
                                          0,
                                          0,
                                          0,
                                          0,
                                          (farthest + nearest) / (nearest - farthest),
                                          -1,
                                          0,
                                          0,
                                          2 * farthest * nearest / (nearest - farthest),
                                          0};
  if (!is_shaded) {
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(matrix.data());
    return glMatrixMode(GL_MODELVIEW);
  }
  new_program(
      "#version 430\nlayout(location = 0) uniform mat4 m; layout(location = 0) in vec4 p; void main() { gl_Position = "
      "m * p; }",
      "#version 430\nlayout(location = 1) uniform vec4 c; out vec4 color; void main() { color = c; }");
  glUniformMatrix4fv(0, 1, GL_FALSE, matrix.data());
  GLuint arrays = 0;
  glGenVertexArrays(1, &arrays);
  glBindVertexArray(arrays);
  new_buffer(GL_ARRAY_BUFFER, 0, nullptr);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
}

/// Draws 0 and 1 are a near and a far wall, 2 is a decal on the first, and 3 and 4 are a far and a near pane of glass.
template <Change change, bool is_shaded = false>
void draw(int frame) {
  if (change == Change::other_names) new_texture(), new_buffer(GL_COPY_READ_BUFFER, 0, nullptr);
  set_planes<is_shaded>(change == Change::near_plane ? 4.5 : 1, change == Change::far_plane ? 7 : 20);
  (change == Change::no_depth_test ? glDisable : glEnable)(GL_DEPTH_TEST);
  (change == Change::culled || change == Change::clockwise ? glEnable : glDisable)(GL_CULL_FACE);
  glCullFace(change == Change::culled ? GL_FRONT : GL_BACK);
  glFrontFace(change == Change::clockwise ? GL_CW : GL_CCW);
  glDepthFunc(change == Change::greater ? GL_GREATER : GL_LESS);
  glDepthMask(change != Change::no_depth_writes);
  const auto glass = [] {
    const std::array panes = {Quad{-2, -2, -5, {0, 0, 1, 0.5}}, Quad{-1, -1, -4, {1, 1, 0, 0.25}}};
    if (change != Change::opaque) glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (const int pane : {0, 1}) draw_quad<is_shaded>(panes.at(change == Change::glass_unsorted ? 1 - pane : pane));
    glDisable(GL_BLEND);
  };
  if (change == Change::glass_first || change == Change::glass_unsorted) glass();
  const auto shift = static_cast<float>(frame);
  draw_quad<is_shaded>({shift - 3, -3, -6, {1, 0, 0, 1}});
  draw_quad<is_shaded>({change == Change::moved_vertex && frame == 1 ? -1.0F : -2.0F, -2, -8, {0, 1, 0, 1}});
  glPolygonOffset(0, -4);
  if (change != Change::no_offset) glEnable(GL_POLYGON_OFFSET_FILL);
  draw_quad<is_shaded>({shift - 4, -4, -6, {1, 0.5, 1, 1}});
  glDisable(GL_POLYGON_OFFSET_FILL);
  if (change != Change::glass_first && change != Change::glass_unsorted) glass();
  if (change == Change::extra_draw) draw_quad<is_shaded>({0, 0, -3, {1, 1, 1, 1}});
  glDepthMask(change != Change::no_clear);
}

template <GLubyte texel>
void draw_texture(int frame) {
  glRectf(-1, -1, 0, 0);
  new_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               std::array<GLubyte, 4>{frame == 2 ? texel : GLubyte{0}, 0, 0, 0}.data());
  show_texture();
}

Hints core() {
  return {{GLFW_CONTEXT_VERSION_MAJOR, 4},
          {GLFW_CONTEXT_VERSION_MINOR, 3},
          {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE}};
}

#define TWINS(change)                                                 \
  const Scene fixed_##change("fixed_" #change, draw<Change::change>); \
  const Scene shaded_##change("shaded_" #change, draw<Change::change, true>, core())

TWINS(none);
TWINS(no_depth_test);
TWINS(no_depth_writes);
TWINS(greater);
TWINS(no_clear);
TWINS(near_plane);
TWINS(far_plane);
TWINS(culled);
TWINS(clockwise);
TWINS(opaque);
TWINS(no_offset);
TWINS(glass_first);
TWINS(glass_unsorted);
TWINS(extra_draw);
TWINS(moved_vertex);
TWINS(other_names);

const Scene fixed_no_depth_bits("fixed_no_depth_bits", draw<Change::none>,
                                {{GLFW_DEPTH_BITS, 0}, {GLFW_STENCIL_BITS, 0}});
const Scene red_texel("red_texel", draw_texture<255>);
const Scene dark_texel("dark_texel", draw_texture<9>);

}  // namespace
}  // namespace scene
