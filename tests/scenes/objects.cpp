// Buffers, programs, queries and the other objects of GL 2 to 4.
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "tests/scenes/scene.h"
#include "tests/support/lacking.h"

namespace scene {
namespace {

template <typename Function>
Function look_up(const char* name) {
  return reinterpret_cast<Function>(glfwGetProcAddress(name));
}

constexpr const char* plain_vertex = "#version 430\nin vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }";

void draw_with(GLuint program, int frame) {
  const GLint corner = glGetAttribLocation(program, "corner");
  // Not a client array: when a mutation takes the vertex shader away, Mesa 25 crashes on that; see docs/limits.md.
  new_buffer(GL_ARRAY_BUFFER, sizeof triangle(0), triangle(frame).data());
  glVertexAttribPointer(corner, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(corner);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

/// Published by nothing, by a barrier, by a fence and by a flush; the colours come from a system call.
const Scene persistent_mappings("persistent_mappings", [](int frame) {
  int cell = 0;
  for (const GLbitfield extra : {GL_MAP_COHERENT_BIT, 0, 0, GL_MAP_FLUSH_EXPLICIT_BIT}) {
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT;
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, 100'000, nullptr, flags | (extra & GL_MAP_COHERENT_BIT));
    auto* mapped = static_cast<char*>(glMapNamedBufferRange(buffer, 1000, 90'000, flags | extra));
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexPointer(2, GL_FLOAT, 0, reinterpret_cast<void*>(1000));
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, reinterpret_cast<void*>(81'000));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    for (int round = 0; round < 2; ++round, ++cell) {
      std::array<int, 2> ends{};
      std::memcpy(mapped, triangle(frame + round).data(), 24);
      check(pipe(ends.data()) == 0 && write(ends[1], noise(9, cell).data(), 9) == 9 &&
            read(ends[0], mapped + 80'000, 9) == 9);
      if (cell / 2 == 1) glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
      if (cell / 2 == 2)
        glClientWaitSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
      if (cell / 2 == 3) glFlushMappedNamedBufferRange(buffer, 0, 80'009);
      enter_cell(cell);
      glDrawArrays(GL_TRIANGLES, 0, 3);
      glFinish();
    }
    // Either way the memory goes, and the recorder must stop looking at it.
    if (extra == 0) glUnmapNamedBuffer(buffer);
    glDeleteBuffers(1, &buffer);
  }
});

/// Only the vertices 700 to 702 exist.
const Scene indirect_draws("indirect_draws", [](int frame) {
  glVertexPointer(2, GL_FLOAT, 0, guarded(triangle(frame)) - 1400);
  glEnableClientState(GL_VERTEX_ARRAY);
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
  enter_cell(0);
  glDrawArraysIndirect(GL_TRIANGLES, guarded(std::array<GLuint, 4>{3, 1, 700, 0}));
  enter_cell(1);
  glMultiDrawArraysIndirect(GL_LINES, guarded(std::array<GLuint, 9>{2, 1, 700, 0, 99, 2, 1, 701, 0}), 2, 20);
  new_buffer(GL_ELEMENT_ARRAY_BUFFER, 4, std::array<GLubyte, 4>{200, 0, 1, 2}.data());
  enter_cell(2);
  glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_BYTE, guarded(std::array<GLuint, 5>{3, 1, 1, 700, 0}));
  new_buffer(GL_ARRAY_BUFFER, 24, triangle(frame + 1).data());
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  new_buffer(GL_DRAW_INDIRECT_BUFFER, 24, std::array<GLuint, 6>{9, 3, 1, 1, 0, 0}.data());
  enter_cell(3);
  glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(4), 1, 0);
});

const Scene array_objects("array_objects", [](int frame) {
  GLuint object = 0;
  glGenVertexArrays(1, &object);
  glVertexPointer(2, GL_FLOAT, 0, guarded(triangle(frame)));
  glEnableClientState(GL_VERTEX_ARRAY);
  glBindVertexArray(object);
  new_buffer(GL_ARRAY_BUFFER, 24, triangle(frame + 1).data());
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  enter_cell(0);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  // Deleting it brings the client array back.
  glDeleteVertexArrays(1, &object);
  look_up<PFNGLLOCKARRAYSEXTPROC>("glLockArraysEXT")(0, 3);
  enter_cell(1);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  look_up<PFNGLUNLOCKARRAYSEXTPROC>("glUnlockArraysEXT")();
});

const Scene chosen_names("chosen_names", [](int frame) {
  const std::array<GLuint, 3> names = {1, 3'000'000'000, new_texture()};
  for (const GLuint name : names) {
    look_up<PFNGLTEXTUREIMAGE2DEXTPROC>("glTextureImage2DEXT")(name, GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB,
                                                               GL_UNSIGNED_BYTE, guarded(noise(48, name + frame)));
    look_up<PFNGLTEXTUREPARAMETERIEXTPROC>("glTextureParameteriEXT")(name, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                                                                     GL_NEAREST);
  }
  for (int cell = 0; cell < 3; ++cell) {
    glBindTexture(GL_TEXTURE_2D, names.at(cell));
    enter_cell(cell);
    show_texture();
  }
});

const Scene program_resources("program_resources", [](int frame) {
  const GLuint program = new_program(plain_vertex, R"(#version 430
    struct Light { float gain; vec3 color; };
    uniform Light lights[2];
    layout(location = 40) uniform float blue;
    layout(std140) uniform Shade { float shade; };
    layout(std430) buffer Bias { float bias; };
    out vec4 color;
    void main() { color = vec4(lights[1].color * lights[0].gain * shade + vec3(bias, 0, blue), 1); })");
  glUniform1f(glGetUniformLocation(program, "lights[0].gain"), 0.8F);
  glProgramUniform3f(program, glGetUniformLocation(program, "lights[1].color"), 0.1F, 1, 0);
  glUniform1f(40, 0.6F);
  glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Shade"), 3);
  glShaderStorageBlockBinding(program, glGetProgramResourceIndex(program, GL_SHADER_STORAGE_BLOCK, "Bias"), 2);
  glBindBufferBase(GL_UNIFORM_BUFFER, 3, new_buffer(GL_UNIFORM_BUFFER, 16, std::array{0.9F, 0.0F, 0.0F, 0.0F}.data()));
  const GLuint bias = new_buffer(GL_SHADER_STORAGE_BUFFER, 4, std::array{0.3F}.data());
  glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 2, 1, &bias);
  draw_with(program, frame);
});

/// Tries a cache of its own, which an earlier run may have left.
const Scene program_binaries("program_binaries", [](int frame) {
  const GLuint loaded = glCreateProgram();
  const auto load = [loaded] {
    const std::vector<char> cached(std::istreambuf_iterator<char>(std::ifstream("cache", std::ios::binary).rdbuf()),
                                   {});
    GLint is_linked = 0;
    glProgramBinary(loaded, GL_PROGRAM_BINARY_FORMAT_MESA, cached.data(), static_cast<GLsizei>(cached.size()));
    glGetProgramiv(loaded, GL_LINK_STATUS, &is_linked);
    return is_linked != 0;
  };
  if (!load()) {
    const GLuint compiled = new_program(
        plain_vertex, "#version 430\nuniform float red; out vec4 color; void main() { color = vec4(red, 1, 0, 1); }");
    std::vector<char> binary(1 << 20);
    GLsizei length = 0;
    GLenum format = GL_NONE;
    glGetProgramBinary(compiled, static_cast<GLsizei>(binary.size()), &length, &format, binary.data());
    glDeleteProgram(compiled);
    std::ofstream("cache", std::ios::binary).write(binary.data(), length);
    check(load());
  }
  glUseProgram(loaded);
  glUniform1f(glGetUniformLocation(loaded, "red"), 0.7F);
  draw_with(loaded, frame);
});

const Scene assembly_programs("assembly_programs", [](int frame) {
  constexpr std::string_view source = "!!ARBfp1.0\nMOV result.color, program.local[2];\nEND";
  GLuint program = 0;
  look_up<PFNGLGENPROGRAMSARBPROC>("glGenProgramsARB")(1, &program);
  look_up<PFNGLBINDPROGRAMARBPROC>("glBindProgramARB")(GL_FRAGMENT_PROGRAM_ARB, program);
  look_up<PFNGLPROGRAMSTRINGARBPROC>("glProgramStringARB")(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                                                           source.size(), source.data());
  look_up<PFNGLPROGRAMLOCALPARAMETER4FVARBPROC>("glProgramLocalParameter4fvARB")(
      GL_FRAGMENT_PROGRAM_ARB, 2, guarded(std::array{1.0F, 0.5F, 0.0F, 1.0F}));
  glEnable(GL_FRAGMENT_PROGRAM_ARB);
  glRectd(-0.5, -0.5, 0.3 * frame, 0.5);
});

/// A query's result decides what is drawn, and another becomes a colour, without the program ever reading either.
const Scene queries_and_labels("queries_and_labels", [](int frame) {
  require("GL_ARB_query_buffer_object");
  static int messages = 0;
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar*, const void*) { ++messages; },
                         nullptr);
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 1, 4, static_cast<char*>(before_guard_page("pass", 4)));
  std::array<GLuint, 2> queries{};
  glGenQueries(2, queries.data());
  for (const int side_of_screen : {0, 1}) {
    glBeginQuery(GL_SAMPLES_PASSED, queries.at(side_of_screen));
    glRectd(2 * side_of_screen - 0.1, -0.1, 2 * side_of_screen + 0.1 * frame, 0.1);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(queries.at(side_of_screen), GL_QUERY_WAIT);
    glRectd(side_of_screen - 0.9, 0.5, side_of_screen - 0.1, 0.9);
    GLfloat depth = 0;
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    if (depth != 1) exit_for_lack_of("a glReadPixels that ignores conditional rendering");
    glEndConditionalRender();
  }
  glObjectLabel(GL_QUERY, queries[0], -1, "left");
  const GLuint result = new_buffer(GL_QUERY_BUFFER, 8, noise(8, 1).data());
  glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, reinterpret_cast<GLuint*>(4));
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, result);
  new_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  enter_cell(0);
  show_texture();
  glPopDebugGroup();
  // The group's two, and none that the recorder caused.
  check(messages == 2 * (frame + 1));
});

const Scene compressed_storage("compressed_storage", [](int frame) {
  new_texture();
  for (const auto& [pname, value] : Hints{{GL_UNPACK_COMPRESSED_BLOCK_WIDTH, 4},
                                          {GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, 4},
                                          {GL_UNPACK_COMPRESSED_BLOCK_SIZE, 8},
                                          {GL_UNPACK_ROW_LENGTH, 20},
                                          {GL_UNPACK_SKIP_PIXELS, 4},
                                          {GL_UNPACK_SKIP_ROWS, 8}}) {
    glPixelStorei(pname, value);
  }
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8, 8, 0, 32,
                         guarded(noise(3 * 40 + 24, frame)));
  show_texture();
});

/// One of each kind, in every frame; the last reaches outside the window.
const Scene read_backs("read_backs", [](int frame) {
  glRectd(-0.5, -0.5, 0.3 * frame, 0.5);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  GLubyte* room = guarded(noise(4096, getpid()));
  new_texture();
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 28, 28, 8, 8, 0);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, room);
  new_buffer(GL_PIXEL_PACK_BUFFER, 256, nullptr);
  glReadPixels(28, 28, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 16, 200, room);
  glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
  glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glPixelStorei(GL_PACK_ROW_LENGTH, 13);
  glReadPixels(28, 28, 9, 9, GL_RGB, GL_UNSIGNED_BYTE, room);
  glReadPixels(side - 4, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, room + 2000);
  // This error is still pending when a frame checksum is taken, and has to outlast that.
  if (frame > 0) return;
  glGetIntegerv(GL_TRIANGLES, reinterpret_cast<GLint*>(room));
  present();
  check(glGetError() == GL_INVALID_ENUM);
});

/// Prints the extensions as the two queries give them.
const Scene extensions("extensions", [](int frame) {
  if (frame > 0) return;
  std::printf("%s\n", reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS)));
  GLfloat count = 0;
  glGetFloatv(GL_NUM_EXTENSIONS, &count);
  for (GLuint index = 0; index < static_cast<GLuint>(count); ++index)
    std::printf("%s ", reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index)));
  check(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(count)) == nullptr && glGetError() == GL_INVALID_VALUE);
});

}  // namespace
}  // namespace scene
