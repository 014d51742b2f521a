// Programs that keep a secret right beside what they give to GL. The secret is any three bytes of C7 in a row.
#include <algorithm>
#include <cerrno>
#include <cstring>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

constexpr GLubyte secret = 0xC7;

std::vector<GLubyte> secrets(std::size_t size) {
  std::vector<GLubyte> bytes(size, secret);
  return bytes;
}

template <typename T>
T* as(std::vector<GLubyte>& bytes) {
  return reinterpret_cast<T*>(bytes.data());
}

/// Puts pieces of `size` bytes at that distance from one another.
void spread(GLubyte* to, std::size_t step, const void* pieces, std::size_t size, std::size_t count) {
  for (std::size_t piece = 0; piece < count; ++piece)
    std::memcpy(to + piece * step, static_cast<const GLubyte*>(pieces) + piece * size, size);
}

/// The one that does give it.
const Scene secret_given("secret_given", [](int /*frame*/) { new_buffer(GL_ARRAY_BUFFER, 3, secrets(3).data()); });

const Scene secret_between_elements("secret_between_elements", [](int frame) {
  struct Layout {
    std::size_t stride, color_start, triangles;
  };
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  int cell = 0;
  // The last two are large, and have their colours a whole element on.
  for (const auto [stride, color_start, triangles] :
       {Layout{14, 8, 1}, {16, 12, 2}, {28, 16, 3}, {1000, 500, 2}, {20, 12, 2000}, {24, 36, 2}}) {
    std::vector memory = secrets((3 * triangles + 1) * stride);
    for (std::size_t first = 0; first < 3 * triangles; first += 3) {
      spread(&memory[first * stride], stride, triangle(frame).data(), 8, 3);
      spread(&memory[first * stride + color_start], stride, corner_colors.data(), 3, 3);
    }
    enter_cell(cell++);
    glVertexPointer(2, GL_FLOAT, static_cast<GLsizei>(stride), memory.data());
    glColorPointer(3, GL_UNSIGNED_BYTE, static_cast<GLsizei>(stride), &memory[color_start]);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(3 * triangles));
  }
  // Separate arrays, one with a stride that is shorter than a vector register.
  std::vector colors = secrets(3UL * 7);
  spread(colors.data(), 7, corner_colors.data(), 3, 3);
  enter_cell(cell);
  glVertexPointer(2, GL_FLOAT, 0, guarded(triangle(frame)));
  glColorPointer(3, GL_UNSIGNED_BYTE, 7, before_guard_page(colors.data(), 2 * 7 + 3));
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, std::array<GLubyte, 3>{2, 0, 1}.data());
});

const Scene secret_between_control_points("secret_between_control_points", [](int frame) {
  const std::array<GLfloat, 12> corners = {-1, -1, 0, 0.1F * static_cast<float>(frame), -1, 0, -1, 1, 0, 1, 0.5F, 0};
  std::vector memory = secrets(200);
  spread(memory.data(), 20, corners.data(), 12, 2);
  spread(&memory[60], 20, &corners[6], 12, 2);
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 5, 2, 0, 1, 15, 2, as<GLfloat>(memory));
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 15, 2, as<GLfloat>(memory) + 5);
  glEnable(GL_MAP2_VERTEX_3);
  glEnable(GL_MAP1_VERTEX_3);
  glColor3f(1, 0, 0);
  glEvalMesh2(GL_FILL, 0, 1, 0, 1);
  glColor3f(0, 1, 0);
  glEvalMesh1(GL_LINE, 0, 1);
});

const Scene secret_between_commands("secret_between_commands", [](int frame) {
  std::vector memory = secrets(48);
  spread(memory.data(), 24, std::array<GLuint, 8>{2, 1, 0, 0, 2, 1, 1, 0}.data(), 16, 2);
  new_buffer(GL_ARRAY_BUFFER, 24, triangle(frame).data());
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glMultiDrawArraysIndirect(GL_LINES, memory.data(), 2, 24);
});

/// Each image is the lower right of a larger one.
const Scene secret_around_pixels("secret_around_pixels", [](int frame) {
  new_texture();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 16);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 8);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 4);
  std::vector memory = secrets(1000);
  spread(&memory[4 * 48 + 24], 48, noise(120, frame).data(), 15, 8);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 5, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, memory.data());
  enter_cell(0);
  show_texture();
  glPixelStorei(GL_UNPACK_COMPRESSED_BLOCK_WIDTH, 4);
  glPixelStorei(GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, 4);
  glPixelStorei(GL_UNPACK_COMPRESSED_BLOCK_SIZE, 8);
  memory = secrets(1000);
  spread(&memory[32 + 16], 32, noise(32, frame).data(), 16, 2);
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 8, 8, 0, 32, memory.data());
  enter_cell(1);
  show_texture();
});

const Scene secret_beside_answer("secret_beside_answer", [](int /*frame*/) {
  std::vector memory = secrets(100);
  glGetVertexAttribiv(1, GL_VERTEX_ATTRIB_ARRAY_ENABLED, as<GLint>(memory));
  glGetBooleanv(GL_FOG, &memory[20]);
  glGetShaderInfoLog(glCreateShader(GL_VERTEX_SHADER), 50, nullptr, as<GLchar>(memory) + 40);
  glReadPixels(0, 0, 1, 2, GL_RED, GL_UNSIGNED_BYTE, &memory[60]);
});

/// GL writes nothing, and the program still has to get its first error.
const Scene secret_in_failed_answer("secret_in_failed_answer", [](int /*frame*/) {
  std::vector memory = secrets(100);
  glLineWidth(-1);
  glGetLightfv(GL_FOG, GL_POSITION, as<GLfloat>(memory));
  check(glGetError() == GL_INVALID_VALUE);
  glCreateQueries(GL_FOG, 4, as<GLuint>(memory));
  check(glGetError() == GL_INVALID_ENUM);
  glBegin(GL_POINTS);
  glGetDoublev(GL_DEPTH_RANGE, as<GLdouble>(memory));
  glGenTextures(4, as<GLuint>(memory));
  glEnd();
  check(glGetError() == GL_INVALID_OPERATION && memory == secrets(100));
  // These succeed: with an error pending, and in a block that only goes into a list.
  glLineWidth(-1);
  glGetIntegerv(GL_VIEWPORT, as<GLint>(memory));
  check(glGetError() == GL_INVALID_VALUE);
  glNewList(1, GL_COMPILE);
  glBegin(GL_POINTS);
  glGetIntegerv(GL_SCISSOR_BOX, as<GLint>(memory));
  glEnd();
  glEndList();
});

/// The test has malloc fill what it hands out with the secret.
const Scene secret_in_mapping("secret_in_mapping", [](int frame) {
  for (const GLsizeiptr size : {1000, 100'000}) {
    new_buffer(GL_ARRAY_BUFFER, size, nullptr);
    std::ranges::copy(triangle(frame), static_cast<GLfloat*>(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY)));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    constexpr GLbitfield persistent = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT;
    glBufferStorage(GL_ARRAY_BUFFER, size, nullptr, persistent);
    check(glMapBufferRange(GL_ARRAY_BUFFER, 0, size, persistent) != nullptr);
  }
});

/// Shows it in its name, as some programs do with their arguments, before it has a context.
const Scene secret_in_name("secret_in_name", [](int /*frame*/) {});
__attribute__((constructor)) void rename_program(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "secret_in_name") std::memset(program_invocation_short_name, secret, 3);
}

/// Fills the recorder's own memory with it, by uploads that have nothing else. What follows needs padding.
const Scene secret_left_behind("secret_left_behind", [](int frame) {
  for (std::size_t size = 3 << 20; size < (3 << 20) + 4; ++size)
    new_buffer(GL_ARRAY_BUFFER, size, secrets(size).data());
  glBufferData(GL_ARRAY_BUFFER, 100'001, std::vector<GLubyte>(100'001, frame).data(), GL_STREAM_DRAW);
  for (int call = 0; call < 1000; ++call) {
    glColor3ub(1, 2, 3);
    glIndexubv(corner_colors.data());
  }
});

}  // namespace
}  // namespace scene
