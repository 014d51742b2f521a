// A preload library that makes the headless driver's glRotatef crash, or hang, when it is asked to turn by
// FAULTY_ANGLE. FAULT says which. Other calls go through.
#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

namespace {

using Rotate = void (*)(float, float, float, float);
Rotate real_rotate = nullptr;

void rotate(float angle, float x, float y, float z) {
  if (angle == std::strtof(getenv("FAULTY_ANGLE"), nullptr))
    std::string_view(getenv("FAULT")) == "crash" ? raise(SIGSEGV) : pause();
  real_rotate(angle, x, y, z);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((visibility("default"))) void* eglGetProcAddress(const char* name) {
  void* real = reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(RTLD_NEXT, "eglGetProcAddress"))(name);
  if (std::string_view(name) != "glRotatef") return real;
  real_rotate = reinterpret_cast<Rotate>(real);
  return reinterpret_cast<void*>(rotate);
}
