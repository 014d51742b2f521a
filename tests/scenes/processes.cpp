// What a program may notice of a recorder.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

void mark(int value) { glIndexi(value); }

const Scene unnoticed("unnoticed", [](int /*frame*/) {
  check(waitpid(-1, nullptr, WNOHANG | __WALL) == -1 && errno == ECHILD);
  dlerror();
  errno = EDOM;
  // First uses, a blob, and enough to fill the lane several times.
  glColor4s(1, 2, 3, 4);
  glIsEnabled(GL_FOG);
  for (int call = 0; call < 1'000'000; ++call) glColor4d(1, call, 0, 1);
  check(errno == EDOM && dlerror() == nullptr);
  check(dlsym(RTLD_DEFAULT, "glNoSuchFunction") == nullptr && dlerror() != nullptr);
  check(dlsym(RTLD_DEFAULT, "eglGetProcAddress") == nullptr && dlerror() != nullptr);
  check(dlsym(RTLD_DEFAULT, "glBegin") != nullptr && dlerror() == nullptr);
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    check(std::filesystem::read_symlink(entry, closed).extension() != ".reel");
  }
});

const Scene forking("forking", [](int frame) {
  mark(frame);
  const pid_t child = fork();
  if (child == 0) _exit(5);
  int status = 0;
  check(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 5);
});

/// Makes its context current again and again, as GLUT does, which presents nothing.
const Scene rebinding("rebinding", [](int /*frame*/) { glfwMakeContextCurrent(window()); },
                      {{GLFW_DOUBLEBUFFER, GLFW_FALSE}});

const Scene unsupported("unsupported", [](int /*frame*/) {
  reinterpret_cast<PFNGLGENNAMESAMDPROC>(glfwGetProcAddress("glGenNamesAMD"))(0, 0, nullptr);
  glfwGetProcAddress("glFromTheFuture")();
  glGetError();
});

/// A gigabyte of calls and uploads, none of which repeat.
const Scene long_run("long_run", [](int frame) {
  std::vector<GLubyte> data = noise(1 << 20, frame);
  new_buffer(GL_ARRAY_BUFFER, data.size(), nullptr);
  for (int round = 0; round < 64; ++round) {
    data[0] = round;
    glBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(data), data.data());
    for (int call = 0; call < 120'000; ++call) glColor4d(round, call % 16, frame, 1);
  }
});

}  // namespace
}  // namespace scene
