// What would go wrong if the recorder relied too much on what it has seen before.
#include <sys/mman.h>

#include <cstring>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

const void* at_offset(std::uintptr_t offset) { return reinterpret_cast<const void*>(offset); }

/// Each draw goes to the next cell.
struct Cells {
  int next = 0;

  void draw(GLint first = 0) {
    enter_cell(next++);
    glDrawArrays(GL_TRIANGLES, first, 3);
  }
};

const Scene remembered_arrays("remembered_arrays", [](int frame) {
  Cells cells;
  const auto new_colors = [&](GLint components) {
    glColorPointer(components, GL_UNSIGNED_BYTE, 0, guarded(noise(3UL * components, frame * 16 + cells.next)));
  };
  glVertexPointer(2, GL_FLOAT, 0, guarded(triangle(frame)));
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  for (const GLint components : {3, 3, 4, 3}) {
    new_colors(components);
    cells.draw();
  }
  // Calls that fail leave the array where it was, however often they are made.
  for (int round = 0; round < 2; ++round) {
    new_colors(7);
    check(glGetError() == GL_INVALID_VALUE);
    cells.draw();
  }
  glBegin(GL_POINTS);
  new_colors(3);
  glDisableClientState(GL_COLOR_ARRAY);
  glEnd();
  glGetError();
  glEnableClientState(GL_COLOR_ARRAY);
  new_colors(3);
  glDisableClientState(GL_COLOR_ARRAY);
  cells.draw();
  new_colors(3);
  glEnable(GL_COLOR_ARRAY);
  cells.draw();
  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  // An offset that could be an address.
  new_buffer(GL_ARRAY_BUFFER, 1 << 17, noise(1 << 17, frame).data());
  glColorPointer(3, GL_UNSIGNED_BYTE, 0, at_offset(100'000));
  cells.draw();
  glPopClientAttrib();
  new_colors(3);
  cells.draw();
});

const Scene remembered_unpacking("remembered_unpacking", [](int frame) {
  new_texture();
  int cell = 0;
  const auto upload = [&](std::size_t size) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 3, 0, GL_RGB, GL_UNSIGNED_BYTE, guarded(noise(size, frame * 4 + cell)));
    enter_cell(cell++);
    show_texture();
  };
  upload(33);
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  upload(27);
  glPopClientAttrib();
  upload(33);
});

const Scene remapped_buffer("remapped_buffer", [](int frame) {
  constexpr std::size_t size = 1 << 20;
  constexpr std::size_t colors = 700'001;
  Cells cells;
  const auto write = [&](int corners, unsigned tint) {
    auto* memory = static_cast<char*>(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY));
    std::memcpy(memory, triangle(corners).data(), 24);
    std::memcpy(memory + colors, noise(9, tint).data(), 9);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    cells.draw();
  };
  new_buffer(GL_ARRAY_BUFFER, size, nullptr);
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glColorPointer(3, GL_UNSIGNED_BYTE, 0, at_offset(colors));
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  for (int round = 0; round < 12; ++round) write(frame, round);
  // The same bytes as at the last unmap, over others.
  glBufferSubData(GL_ARRAY_BUFFER, colors, 9, corner_colors.data());
  write(frame, 11);
  // And over memory that may hold them by chance.
  glBufferData(GL_ARRAY_BUFFER, size, nullptr, GL_DYNAMIC_DRAW);
  write(frame, 11);
});

/// A large persistent mapping that starts inside its buffer, and is used from front to back with no fence.
class Ring {
 public:
  Ring() {
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &name_);
    glNamedBufferStorage(name_, start + size, nullptr, flags);
    memory_ = static_cast<char*>(glMapNamedBufferRange(name_, start, size, flags));
  }

  [[nodiscard]] GLuint name() const { return name_; }

  /// Returns the offset in the buffer.
  template <typename Container>
  GLintptr put(const Container& values) {
    used_ += step;
    std::memcpy(memory_ + used_, values.data(), std::span(values).size_bytes());
    return start + used_;
  }

  /// Of a page that nothing uses.
  void set_access(int access) {
    const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(memory_ + size / 2) / 4096 * 4096;
    check(mprotect(reinterpret_cast<void*>(page), 4096, access) == 0);
  }

  static constexpr GLintptr step = 2048;

 private:
  static constexpr GLintptr start = 4 * step;
  static constexpr GLintptr size = 1 << 20;

  GLuint name_ = 0;
  char* memory_ = nullptr;
  GLintptr used_ = 0;
};

std::array<GLfloat, 4> tint(int frame, int cell) {
  return {static_cast<float>(cell + 2) / 16, static_cast<float>(frame) / 3, 0.7F, 1};
}

void draw_from_arrays(Ring& ring, Cells& cells, int frame) {
  constexpr GLintptr stride = 8;
  glBindBuffer(GL_ARRAY_BUFFER, ring.name());
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(2, GL_FLOAT, 0, at_offset(ring.put(triangle(frame))));
  cells.draw();
  ring.put(triangle(frame + 1));
  cells.draw(Ring::step / stride);
  glVertexPointer(2, GL_FLOAT, stride, nullptr);
  for (const GLuint index_buffer : {0U, ring.name(), new_buffer(GL_COPY_READ_BUFFER, 6, "\0\0\2\0\1")}) {
    const std::array<GLushort, 3> indices = {0, 2, 1};
    const void* place = index_buffer == ring.name() ? at_offset(ring.put(indices)) : nullptr;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    enter_cell(cells.next++);
    glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, index_buffer == 0 ? indices.data() : place,
                             static_cast<GLint>(ring.put(triangle(frame - 1)) / stride));
  }
  glVertexPointer(2, GL_FLOAT, 0, at_offset(ring.put(triangle(frame))));
}

void draw_from_shader_inputs(Ring& ring, Cells& cells, int frame) {
  const GLuint program = new_program("#version 150 compatibility\nvoid main() { gl_Position = gl_Vertex; }",
                                     "#version 150\nuniform Block { vec4 tint; }; out vec4 color;"
                                     "void main() { color = tint; }");
  glUniformBlockBinding(program, 0, 3);
  for (int round = 0; round < 2; ++round) {
    glBindBufferRange(GL_UNIFORM_BUFFER, 3, ring.name(), ring.put(tint(frame, cells.next)), 16);
    cells.draw();
  }
  glBindBufferRange(GL_UNIFORM_BUFFER, 3, ring.name(), ring.put(tint(frame, cells.next)), 16);
  enter_cell(cells.next++);
  glRectf(-1, -1, 1, 0);
  const GLuint copy = new_buffer(GL_COPY_WRITE_BUFFER, 16, nullptr);
  glCopyBufferSubData(GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER, ring.put(tint(frame, cells.next)), 0, 16);
  glBindBufferBase(GL_UNIFORM_BUFFER, 3, copy);
  cells.draw();
}

const Scene persistent_ring("persistent_ring", [](int frame) {
  Ring ring;
  Cells cells;
  // A recorder that compared all of the mapping would crash.
  ring.set_access(PROT_NONE);
  draw_from_arrays(ring, cells, frame);
  draw_from_shader_inputs(ring, cells, frame);
  new_texture();
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, ring.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 5, 5, 0, GL_RGB, GL_UNSIGNED_BYTE, at_offset(ring.put(noise(79, frame))));
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  ring.set_access(PROT_READ | PROT_WRITE);

  const GLuint program = new_program("#version 150 compatibility\nvoid main() { gl_Position = gl_Vertex; }",
                                     "#version 150\nuniform samplerBuffer tints; uniform int place; out vec4 color;"
                                     "void main() { color = texelFetch(tints, place); }");
  GLuint tints = 0;
  glGenTextures(1, &tints);
  glBindTexture(GL_TEXTURE_BUFFER, tints);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, ring.name());
  glUniform1i(glGetUniformLocation(program, "place"), static_cast<GLint>(ring.put(tint(frame, cells.next)) / 16));
  cells.draw();
  glUseProgram(0);
  enter_cell(cells.next++);
  show_texture();
});

}  // namespace
}  // namespace scene
