// The ways in which a program may end. Each scene first counts from 0 with glIndexi, so that a lost call shows.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <thread>

#include "tests/scenes/scene.h"

#include <GL/glx.h>

namespace scene {
namespace {

/// Fewer than wake the writer, so that it is likely to find them only after the end.
constexpr int marks = 20'000;
constexpr GLenum unknown = 0xBAD;

void count() {
  for (int mark = 0; mark < marks; ++mark) glIndexi(mark);
}

/// A scene that ends so in its last frame.
struct Ending : Scene {
  Ending(const char* name, void (*end)()) noexcept
      : Scene(name, [end](int frame) {
          if (frame < frames - 1) return;
          count();
          end();
        }) {}
};

template <typename T>
T* unreadable() {
  return static_cast<T*>(mmap(nullptr, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

/// The action runs inside the next call that fails.
void on_error(void (*action)()) {
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar*,
                            const void* chosen) { reinterpret_cast<void (*)()>(const_cast<void*>(chosen))(); },
                         reinterpret_cast<void*>(action));
}

/// The seed is the signal's number.
void send_signal(pid_t to) {
  std::signal(static_cast<int>(seed()), SIG_DFL);
  kill(to, static_cast<int>(seed()));
  pause();
}

int recurse(int depth) {  // NOLINT(misc-no-recursion)
  return depth < 0 ? 0 : recurse(depth + 1) + 1;
}

void draw_from_nowhere(GLsizei vertices) {
  glVertexPointer(2, GL_FLOAT, 0, unreadable<GLfloat>());
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawArrays(GL_POINTS, 0, vertices);
}

// Between calls
const Ending signalled("signalled", [] { send_signal(getpid()); });
const Ending group_signalled("group_signalled", [] { send_signal(0); });
const Ending returned("returned", [] {});
const Ending exit_at_once("exit_at_once", [] { std::_Exit(42); });
const Ending quick_exit("quick_exit", [] { std::quick_exit(42); });
const Ending replaced("replaced", [] { execlp("sh", "sh", "-c", "exit 42", nullptr); });
const Ending stack_overflow("stack_overflow", [] { recurse(0); });
const Ending uncaught("uncaught", [] { throw 1; });
const Ending exit_in_thread("exit_in_thread", [] { std::thread([] { std::exit(42); }).join(); });
const Ending interrupted("interrupted", [] {
  std::signal(SIGINT, SIG_DFL);
  close(creat(".ready", 0600));
  pause();
});
const Scene exit_handler("exit_handler", [](int frame) {
  if (frame < frames - 1) return;
  std::atexit(count);
  std::exit(42);
});

// Inside a call
const Ending bad_vertex("bad_vertex", [] {
  glBegin(GL_POINTS);
  glVertex3fv(unreadable<GLfloat>());
});
const Ending bad_small_array("bad_small_array", [] { draw_from_nowhere(3); });
const Ending bad_large_array("bad_large_array", [] { draw_from_nowhere(10'000); });
const Ending bad_image("bad_image", [] {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 256, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE, unreadable<GLubyte>());
});
const Ending bad_answer("bad_answer", [] { glGetIntegerv(GL_VIEWPORT, unreadable<GLint>()); });
const Ending bad_names("bad_names", [] { glGenTextures(2, unreadable<GLuint>()); });
const Ending bad_read_back("bad_read_back",
                           [] { glReadPixels(0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, unreadable<GLubyte>()); });
const Ending bad_text("bad_text", [] { glCreateShaderProgramv(GL_VERTEX_SHADER, 1, unreadable<const GLchar*>()); });
/// For a test driver that crashes at this angle. With a seed, the program gets that signal there.
const Ending fatal_turn("fatal_turn", [] {
  on_error([] { raise(static_cast<int>(seed())); });
  glBegin(GL_POINTS);
  glRotatef(77, 0, 0, 1);
  glEnd();
  glGetError();
});
const Ending exit_in_call("exit_in_call", [] {
  on_error([] { std::exit(42); });
  glEnable(unknown);
});
const Ending abort_after_inner_calls("abort_after_inner_calls", [] {
  on_error([] {
    for (int call = 0; call < 1000; ++call) glIsEnabled(GL_FOG);
    std::abort();
  });
  glCreateShader(unknown);
});
const Ending killed_after_long_callback("killed_after_long_callback", [] {
  on_error([] {
    for (int call = 0; call < 1'000'000; ++call) glIsEnabled(GL_FOG);
    raise(SIGKILL);
  });
  glDisable(unknown);
});
/// Xlib exits when it finds its connection gone.
const Ending exit_in_swap("exit_in_swap", [] {
  shutdown(ConnectionNumber(glXGetCurrentDisplay()), SHUT_RD);
  std::signal(SIGPIPE, SIG_IGN);
});
const Ending crash_in_thread("crash_in_thread", [] {
  start_partner(window(), [] { glGetFloatv(GL_VIEWPORT, unreadable<GLfloat>()); }).join();
});

// Ordinary ends that look like those
std::atomic<bool> is_partner_inside = false;
const Ending exit_beside_call("exit_beside_call", [] {
  start_partner(window(), [] {
    on_error([] {
      is_partner_inside = true;
      pause();
    });
    glCreateShader(unknown);
  }).detach();
  while (!is_partner_inside) std::this_thread::yield();
  std::exit(42);
});

std::jmp_buf before_call;  // NOLINT(*-c-arrays)
const Ending jump_out_of_call("jump_out_of_call", [] {
  on_error([] { std::longjmp(before_call, 1); });   // NOLINT(modernize-avoid-setjmp-longjmp)
  if (setjmp(before_call) == 0) glEnable(unknown);  // NOLINT(modernize-avoid-setjmp-longjmp)
  present();
  std::_Exit(42);
});

pid_t child = -1;
const Ending fork_in_call("fork_in_call", [] {
  on_error([] { child = fork(); });
  glEnable(unknown);
  int status = 0;
  std::_Exit(child == 0 || (waitpid(child, &status, 0) == child && WIFEXITED(status)) ? 42 : 9);
});

/// A timer ends it at any instruction. The file .returned has the count of the calls that have returned.
const Scene cut_off("cut_off", [](int /*frame*/) {
  const int file = open(".returned", O_RDWR | O_CREAT | O_TRUNC, 0600);
  check(ftruncate(file, sizeof(int)) == 0);
  auto* done = static_cast<int*>(mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
  const itimerval soon{{}, {0, 1000 + 100 * static_cast<long>(seed())}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  for (;; ++*done) *done % 2 == 0 ? glIndexi(*done) : glIndexiv(done);
});

/// Uploads 8 MiB a frame, and after the second goes on only once the file .go is there.
const Scene waits_after_upload("waits_after_upload", [](int frame) {
  new_buffer(GL_ARRAY_BUFFER, 8 << 20, noise(8 << 20, frame).data());
  if (frame != 1) return;
  while (access(".go", F_OK) != 0) usleep(1000);
  // More than a lane holds, which nothing empties now.
  for (int call = 0; call < 1'000'000; ++call) glColor4d(1, call, 0, 1);
});

}  // namespace
}  // namespace scene
