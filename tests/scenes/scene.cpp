#include "tests/scenes/scene.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <random>

#include "tests/support/lacking.h"

// Last, because of its macros.
#include <X11/Xlib.h>

namespace scene {
namespace {

struct Entry {
  std::function<void(int frame)> draw;
  Hints hints;
  void (*before_clear)(int frame) = nullptr;
};

std::map<std::string, Entry>& all() {
  static std::map<std::string, Entry> scenes;
  return scenes;
}

GLFWwindow* the_window = nullptr;
bool is_single_buffered = false;
unsigned the_seed = 0;

int run(const Entry& entry, int count) {
  check(glfwInit() != 0);
  if (std::getenv("SCENE_ON_EGL")) glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  for (const auto& [hint, value] : entry.hints) glfwWindowHint(hint, value);
  is_single_buffered = std::ranges::count(entry.hints, std::array{GLFW_DOUBLEBUFFER, GLFW_FALSE}) > 0;
  // GLFW clears a window before it is mapped. If that has one buffer, softpipe tries to read it from the X server.
  if (is_single_buffered) XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  the_window = glfwCreateWindow(side, side, "scene", nullptr, nullptr);
  if (const char* why = nullptr; !the_window) {
    const int error = glfwGetError(&why);
    check(error == GLFW_API_UNAVAILABLE || error == GLFW_VERSION_UNAVAILABLE || error == GLFW_FORMAT_UNAVAILABLE);
    exit_for_lack_of(("the scene's context: " + std::string(why)).c_str());
  }
  glfwMakeContextCurrent(the_window);
  if (std::getenv("SCENE_DEBUG")) {
    require("GL_KHR_debug");
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    // When a driver compiles its own shaders is its own affair.
    glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DEBUG_TYPE_OTHER, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glDebugMessageCallback(
        [](GLenum, GLenum, GLuint, GLenum, GLsizei, const char* text, const void*) { std::puts(text); }, nullptr);
  }
  for (int frame = 0; frame < count; ++frame) {
    if (entry.before_clear) entry.before_clear(frame);
    glViewport(0, 0, side, side);
    glClearColor(0, 0, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    entry.draw(frame);
    check(glGetError() == GL_NO_ERROR);
    present();
  }
  // GLFW destroys the window first, which softpipe does not survive if that has one buffer.
  if (!is_single_buffered) glfwTerminate();
  return 0;
}

}  // namespace

Scene::Scene(const char* name, std::function<void(int frame)> draw, Hints hints,
             void (*before_clear)(int frame)) noexcept {
  all()[name] = {std::move(draw), std::move(hints), before_clear};
}

GLFWwindow* window() { return the_window; }

unsigned seed() { return the_seed; }

void present(GLFWwindow* shown) {
  if (!is_single_buffered) return glfwSwapBuffers(shown);
  show_front();
}

void show_front() {
  glFinish();
  if (void* witness = dlsym(RTLD_DEFAULT, "witness_window"))
    reinterpret_cast<void (*)(GLFWwindow*)>(witness)(the_window);
}

void check(bool condition, const char* file, int line) {
  if (condition) return;
  std::fprintf(stderr, "%s:%d: check failed\n", file, line);
  std::_Exit(9);
}

void require(const char* extension) {
  if (!glfwExtensionSupported(extension)) exit_for_lack_of(extension);
}

std::jthread start_partner(GLFWwindow* shared_with, std::function<void()> work) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  return std::jthread([partner = glfwCreateWindow(16, 16, "partner", nullptr, shared_with), work = std::move(work)] {
    glfwMakeContextCurrent(partner);
    work();
    glfwMakeContextCurrent(nullptr);
  });
}

std::vector<GLubyte> noise(std::size_t size, unsigned seed) {
  std::vector<GLubyte> bytes(size);
  std::ranges::generate(bytes, std::mt19937(seed));
  return bytes;
}

void* before_guard_page(const void* data, std::size_t size) {
  constexpr std::size_t page = 4096;
  const std::size_t room = (size / page + 1) * page;
  auto* memory = static_cast<char*>(mmap(nullptr, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  check(mprotect(memory + page, room, PROT_READ | PROT_WRITE) == 0);
  return std::memcpy(memory + page + room - size, data, size);
}

void enter_cell(int cell) { glViewport(cell % 4 * side / 4, cell / 4 * side / 4, side / 4, side / 4); }

void show_texture() {
  glEnable(GL_TEXTURE_2D);
  glBegin(GL_TRIANGLE_STRIP);
  for (int corner = 0; corner < 4; ++corner) {
    glTexCoord2i(corner % 2, corner / 2);
    glVertex2i(corner % 2 * 2 - 1, corner / 2 * 2 - 1);
  }
  glEnd();
  glDisable(GL_TEXTURE_2D);
}

GLuint new_texture(GLenum target) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(target, name);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return name;
}

GLuint new_buffer(GLenum target, std::size_t size, const void* data) {
  GLuint name = 0;
  glGenBuffers(1, &name);
  glBindBuffer(target, name);
  glBufferData(target, static_cast<GLsizeiptr>(size), data, GL_DYNAMIC_DRAW);
  return name;
}

GLuint new_framebuffer(int size, GLuint* texture) {
  const GLuint color = new_texture();
  if (texture) *texture = color;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               noise(4UL * size * size, color).data());
  GLuint name = 0;
  GLuint depth = 0;
  glGenFramebuffers(1, &name);
  glGenRenderbuffers(1, &depth);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, size, size);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth);
  return name;
}

GLuint new_program(const char* vertex, const char* fragment) {
  const auto version = [](const char* text) { return std::strtod(text + std::strcspn(text, "123456789"), nullptr); };
  const auto* language = reinterpret_cast<const char*>(glGetString(GL_SHADING_LANGUAGE_VERSION));
  if (std::strstr(vertex, "#version") && version(vertex) > 100 * version(language) + 1)
    exit_for_lack_of("the scene's version of GLSL");
  const GLuint program = glCreateProgram();
  for (const auto& [stage, source] : {std::pair(GL_VERTEX_SHADER, vertex), std::pair(GL_FRAGMENT_SHADER, fragment)}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint is_linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  check(is_linked != 0);
  glUseProgram(program);
  return program;
}

std::array<GLfloat, 6> triangle(int frame) {
  return {-0.9F, -0.9F, 0.9F, -0.7F, 0.4F * static_cast<float>(frame) - 0.5F, 0.9F};
}

}  // namespace scene

int main(int argc, char** argv) {
  scene::check(argc >= 2 && scene::all().contains(argv[1]));
  if (argc > 3) scene::the_seed = std::stoi(argv[3]);
  return scene::run(scene::all()[argv[1]], argc > 2 ? std::stoi(argv[2]) : scene::frames);
}
