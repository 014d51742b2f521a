// A preload library that makes a screen saver's run repeatable, so that two recorders get the same calls. It ends the
// program after BENCH_FRAMES swaps, and gives it a fixed process id and a clock that follows the frames.
#include <dlfcn.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#define EXPORT extern "C" __attribute__((visibility("default")))
#define NEXT(function)                                                                              \
  ([] {                                                                                             \
    static auto* const next = reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function)); \
    return next;                                                                                    \
  }())

namespace {

constexpr long frames_a_second = 60;
constexpr time_t start = 1'600'000'000;
long frames = 0;

void count_frame() {
  static const char* const limit = std::getenv("BENCH_FRAMES");
  if (++frames == std::strtol(limit, nullptr, 10)) std::exit(0);
}

/// Libraries, the recorders among them, get the truth. They lie above the heap, and the program below it.
bool is_program(const void* caller) { return caller < sbrk(0); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
EXPORT void glXSwapBuffers(void* display, unsigned long drawable) {
  NEXT(glXSwapBuffers)(display, drawable);
  count_frame();
}

EXPORT unsigned eglSwapBuffers(void* display, void* surface) {
  const unsigned result = NEXT(eglSwapBuffers)(display, surface);
  count_frame();
  return result;
}

EXPORT int gettimeofday(timeval* now, void* zone) noexcept {
  if (!is_program(__builtin_return_address(0))) return NEXT(gettimeofday)(now, zone);
  *now = {start + frames / frames_a_second, frames % frames_a_second * 1'000'000 / frames_a_second};
  return 0;
}

EXPORT time_t time(time_t* stored) noexcept {
  if (!is_program(__builtin_return_address(0))) return NEXT(time)(stored);
  const time_t now = start + frames / frames_a_second;
  return stored ? *stored = now : now;
}

EXPORT pid_t getpid() noexcept { return is_program(__builtin_return_address(0)) ? 1000 : NEXT(getpid)(); }
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
