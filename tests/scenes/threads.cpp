// Two threads, each with a context of its own.
#include <sys/mman.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

/// Runs `work` with a new context, and joins it when it goes.
std::jthread start_partner(GLFWwindow* shared_with, std::function<void()> work) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  return std::jthread([partner = glfwCreateWindow(16, 16, "partner", nullptr, shared_with), work = std::move(work)] {
    glfwMakeContextCurrent(partner);
    work();
    glfwMakeContextCurrent(nullptr);
  });
}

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

}  // namespace
}  // namespace scene
