// Several threads, each with a context of its own.
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

/// The threads hand a counter back and forth, and mark each turn with glIndexi.
void take_turns(GLFWwindow* shared_with, void (*while_waiting)()) {
  std::atomic<int> turn = 0;
  const auto play = [&](int first) {
    for (int mine = first; mine < 20'000; mine += 2) {
      for (; turn != mine; std::this_thread::yield()) while_waiting();
      glIndexi(mine);
      ++turn;
    }
  };
  const std::jthread partner = start_partner(shared_with, [&] { play(1); });
  play(0);
}

const Scene taking_turns("taking_turns", [](int frame) {
  if (frame == 0) take_turns(window(), [] { glIndexf(0); });
});

const Scene unshared_turns("unshared_turns", [](int frame) {
  if (frame == 0) take_turns(nullptr, [] {});
});

enum class Stall : int { ahead, reached, over };
std::atomic<Stall> stall = Stall::ahead;

/// One thread stops while the recorder reads its argument. The other must go on, past a swap and a lane's worth.
const Scene stalled_partner("stalled_partner", [](int frame) {
  if (frame > 0) return;
  auto* page = static_cast<GLint*>(mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  *page = 1;
  check(mprotect(page, 4096, PROT_NONE) == 0);
  std::signal(SIGSEGV, [](int /*signal*/) {
    for (stall = Stall::reached; stall != Stall::over;) std::this_thread::yield();  // NOLINT(*-signal-handler)
  });
  const std::jthread partner = start_partner(window(), [page] {
    glIndexiv(page);
    glIndexi(2);
  });
  while (stall != Stall::reached) std::this_thread::yield();
  present();
  for (int call = 0; call < 1'000'000; ++call) glColor4d(1, call, 0, 1);
  glIndexi(1);
  check(mprotect(page, 4096, PROT_READ) == 0);
  stall = Stall::over;
});

/// Threads come and go, and meet in all that the recorder shares: lanes, sites, mappings, contexts and strings.
const Scene crowd("crowd", [](int frame) {
  constexpr int threads = 4;
  constexpr GLsizeiptr share = 32 << 10;
  constexpr GLbitfield persistent = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const auto work = [](int first_mark) {
    const GLuint own = new_buffer(GL_ARRAY_BUFFER, 0, nullptr);
    glBufferStorage(GL_ARRAY_BUFFER, share, nullptr, persistent);
    std::ranges::copy(triangle(0), static_cast<GLfloat*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, share, persistent)));
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glEnableClientState(GL_VERTEX_ARRAY);
    const GLuint remapped = new_buffer(GL_COPY_WRITE_BUFFER, share, noise(share, first_mark).data());
    for (int mark = first_mark; mark < first_mark + 100; ++mark) {
      *static_cast<int*>(glMapBuffer(GL_COPY_WRITE_BUFFER, GL_WRITE_ONLY)) = mark;
      glUnmapBuffer(GL_COPY_WRITE_BUFFER);
      glDrawArrays(GL_TRIANGLES, 0, 3);
      glGetString(GL_EXTENSIONS);
      glIndexi(mark);
      if (mark % 25 == 0) present(glfwGetCurrentContext());
    }
    glDeleteBuffers(2, std::array{own, remapped}.data());
  };
  std::vector<std::jthread> partners;
  for (int index = 0; index < threads; ++index) {
    const int first_mark = 100 * (threads * frame + index);
    partners.push_back(start_partner(index == 0 ? nullptr : window(), [=] { work(first_mark); }));
  }
});

}  // namespace
}  // namespace scene
