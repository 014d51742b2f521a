// What a program may notice of a recorder, and the ways in which it may end.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

void mark(int value) { glIndexi(value); }

/// In the last frame, after a call that the trace must end with.
void end_with(int frame, void (*ending)()) {
  if (frame < frames - 1) return;
  mark(777);
  ending();
}

const Scene killed("killed", [](int frame) { end_with(frame, [] { raise(SIGKILL); }); });
const Scene group_killed("group_killed", [](int frame) { end_with(frame, [] { kill(0, SIGKILL); }); });
const Scene crashed("crashed", [](int frame) { end_with(frame, [] { raise(SIGSEGV); }); });
const Scene quick_exit("quick_exit", [](int frame) { end_with(frame, [] { _exit(42); }); });
const Scene replaced("replaced",
                     [](int frame) { end_with(frame, [] { execlp("sh", "sh", "-c", "exit 43", nullptr); }); });
const Scene exit_handler("exit_handler", [](int frame) {
  if (frame < frames - 1) return;
  std::atexit([] { mark(777); });
  std::exit(44);
});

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
