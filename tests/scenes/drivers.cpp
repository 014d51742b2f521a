// What drivers offer in different ways: features as extensions, GLES, and memory that is only for writing.
#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

Hints core_33() {
  return {{GLFW_CONTEXT_VERSION_MAJOR, 3},
          {GLFW_CONTEXT_VERSION_MINOR, 3},
          {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE}};
}

Hints es(int version, Hints more = {}) {
  more.insert(more.end(), {{GLFW_CLIENT_API, GLFW_OPENGL_ES_API},
                           {GLFW_CONTEXT_VERSION_MAJOR, version},
                           {GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API}});
  return more;
}

/// A grey triangle at the distance 5, with planes at 1 and 100. In reversed Z, its depth is from 0 to 1.
void prepare_triangle(int frame, bool is_reversed = false) {
  const bool is_es = glfwGetWindowAttrib(window(), GLFW_CLIENT_API) == GLFW_OPENGL_ES_API;
  const GLuint program =
      is_es
          ? new_program(
                "attribute vec2 at; uniform mat4 camera; void main() { gl_Position = camera * vec4(5.0 * at, -5, 1); }",
                "void main() { gl_FragColor = vec4(0.2, 0.2, 0.2, 1); }")
          : new_program(
                "#version 330\nin vec2 at; uniform mat4 camera; void main() { gl_Position = camera * vec4(5 * at, -5, "
                "1); }",
                "#version 330\nout vec4 color; void main() { color = vec4(0.2, 0.2, 0.2, 1); }");
  const std::array<GLfloat, 2> depth =
      is_reversed ? std::array{1.0F / 99, 100.0F / 99} : std::array{-101.0F / 99, -200.0F / 99};
  glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE,
                     std::array<GLfloat, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, depth[0], -1, 0, 0, depth[1], 0}.data());
  GLuint arrays = 0;
  if (!is_es) glGenVertexArrays(1, &arrays);
  if (!is_es) glBindVertexArray(arrays);
  new_buffer(GL_ARRAY_BUFFER, sizeof triangle(0), triangle(frame).data());
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glEnable(GL_DEPTH_TEST);
}

void draw_triangle(int frame) {
  prepare_triangle(frame);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_reversed(int frame, const char* extension, const char* function) {
  require(extension);
  reinterpret_cast<PFNGLCLIPCONTROLPROC>(glfwGetProcAddress(function))(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glClearDepthf(0);
  glClear(GL_DEPTH_BUFFER_BIT);
  glDepthFunc(GL_GREATER);
  prepare_triangle(frame, true);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Scene core_triangle("core_triangle", draw_triangle, core_33());
const Scene core_clip_control(
    "core_clip_control", [](int frame) { draw_reversed(frame, "GL_ARB_clip_control", "glClipControl"); }, core_33());
const Scene es_clip_control(
    "es_clip_control", [](int frame) { draw_reversed(frame, "GL_EXT_clip_control", "glClipControlEXT"); }, es(3));
const Scene es_multisampling("es_multisampling", draw_triangle, es(3, {{GLFW_SAMPLES, 4}}));

const Scene core_indirect(
    "core_indirect",
    [](int frame) {
      require("GL_ARB_draw_indirect");
      prepare_triangle(frame);
      new_buffer(GL_DRAW_INDIRECT_BUFFER, 16, std::array<GLuint, 4>{3, 1, 0, 0}.data());
      glDrawArraysIndirect(GL_TRIANGLES, nullptr);
    },
    core_33());

const Scene es_srgb(
    "es_srgb",
    [](int frame) {
      draw_triangle(frame);
      glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, std::array<GLenum, 1>{GL_DEPTH}.data());
    },
    es(3, {{GLFW_SRGB_CAPABLE, GLFW_TRUE}}));

/// A framebuffer object is still bound at the swap, and rows are skipped by an extension.
const Scene es2_framebuffer(
    "es2_framebuffer",
    [](int frame) {
      require("GL_EXT_unpack_subimage");
      draw_triangle(frame);
      const GLuint texture = new_texture();
      glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   guarded(noise(4UL * 16 * 19, frame)));
      GLuint framebuffer = 0;
      glGenFramebuffers(1, &framebuffer);
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
      glDrawArrays(GL_TRIANGLES, 0, 3);
      std::array<GLubyte, 4> first{};
      glReadPixels(0, 15, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, first.data());
    },
    es(2), [](int /*frame*/) { glBindFramebuffer(GL_FRAMEBUFFER, 0); });

/// Other colours at a new address, and then at the same, after a buffer has had their place.
const Scene popped_arrays("popped_arrays", [](int frame) {
  static std::array<std::vector<GLubyte>, 2> colors = {noise(9, 1), noise(9, 2)};
  const auto corners = triangle(frame);
  glVertexPointer(2, GL_FLOAT, 0, corners.data());
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  for (const int next : {1, 0}) {
    enter_cell(next);
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors[0].data());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    new_buffer(GL_ARRAY_BUFFER, 9, corner_colors.data());
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, nullptr);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glPopClientAttrib();
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors.at(next).data());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
});

/// The driver's own function, past any preloaded library.
template <typename Function>
Function* unwrapped(const char* name) {
  const char* first_version = sizeof(void*) == 8 ? "GLIBC_2.2.5" : "GLIBC_2.0";
  const auto find = reinterpret_cast<decltype(&dlsym)>(dlvsym(dlopen("libc.so.6", RTLD_LAZY), "dlsym", first_version));
  return reinterpret_cast<Function*>(find(dlopen("libGL.so.1", RTLD_LAZY), name));
}

GLint buffer_parameter(GLenum pname, decltype(glGetBufferParameteriv)* get = glGetBufferParameteriv) {
  GLint value = 0;
  get(GL_ARRAY_BUFFER, pname, &value);
  return value;
}

/// Checks what the program sees of a write-only mapping, prints whether the driver's memory is safe to read, and draws.
void use_mapping(int frame, void* memory, GLbitfield access) {
  void* seen = nullptr;
  void* real = nullptr;
  glGetBufferPointerv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &seen);
  unwrapped<decltype(glGetBufferPointerv)>("glGetBufferPointerv")(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &real);
  check(memory && seen == memory &&
        reinterpret_cast<std::uintptr_t>(memory) % 64 == reinterpret_cast<std::uintptr_t>(real) % 64);
  check(buffer_parameter(GL_BUFFER_ACCESS) == GL_WRITE_ONLY &&
        buffer_parameter(GL_BUFFER_ACCESS_FLAGS) == static_cast<GLint>(access));
  const GLint real_access =
      buffer_parameter(GL_BUFFER_ACCESS_FLAGS, unwrapped<decltype(glGetBufferParameteriv)>("glGetBufferParameteriv"));
  std::puts(real != memory ? "shadowed" : ((real_access & GL_MAP_READ_BIT) != 0 ? "readable" : "write-only"));
  std::ranges::copy(triangle(frame), static_cast<GLfloat*>(memory));
  if ((access & GL_MAP_FLUSH_EXPLICIT_BIT) != 0) glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, sizeof triangle(0));
  glVertexPointer(2, GL_FLOAT, 0, reinterpret_cast<void*>(buffer_parameter(GL_BUFFER_MAP_OFFSET)));
  if ((access & GL_MAP_PERSISTENT_BIT) == 0) glUnmapBuffer(GL_ARRAY_BUFFER);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Scene write_only_mappings("write_only_mappings", [](int frame) {
  require("GL_ARB_buffer_storage");
  constexpr GLbitfield write = GL_MAP_WRITE_BIT;
  constexpr GLbitfield lasting = write | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  glEnableClientState(GL_VERTEX_ARRAY);
  new_buffer(GL_ARRAY_BUFFER, 256, nullptr);
  enter_cell(0);
  use_mapping(frame, glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), write);
  int cell = 0;
  for (const GLbitfield access : {write | GL_MAP_UNSYNCHRONIZED_BIT, write | GL_MAP_INVALIDATE_RANGE_BIT,
                                  write | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_FLUSH_EXPLICIT_BIT}) {
    enter_cell(++cell);
    use_mapping(frame, glMapBufferRange(GL_ARRAY_BUFFER, 40L * cell, sizeof triangle(0), access), access);
  }
  for (const GLbitfield flags : {write, lasting}) {
    new_buffer(GL_ARRAY_BUFFER, 0, nullptr);
    glBufferStorage(GL_ARRAY_BUFFER, 256, nullptr, flags);
    check(buffer_parameter(GL_BUFFER_STORAGE_FLAGS) == static_cast<GLint>(flags));
    check(!glMapBufferRange(GL_ARRAY_BUFFER, 0, 8, GL_MAP_READ_BIT) && glGetError() == GL_INVALID_OPERATION);
    check(!glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE) && glGetError() == GL_INVALID_OPERATION);
    enter_cell(++cell);
    use_mapping(frame, glMapBufferRange(GL_ARRAY_BUFFER, 0, 256, flags), flags);
  }
});

}  // namespace
}  // namespace scene
