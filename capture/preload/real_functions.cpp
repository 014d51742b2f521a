#include "capture/preload/real_functions.h"

#include <dlfcn.h>

#include <algorithm>
#include <string_view>

namespace glreel::capture {
namespace {

constexpr std::array gl_libraries = {"libGL.so.1",  "libOpenGL.so.0", "libGLX.so.0",
                                     "libEGL.so.1", "libGLESv2.so.2", "libGLESv1_CM.so.1"};

void* find_exported(const char* name) {
  for (const char* library : gl_libraries) {
    // The handle is never closed, so what is found stays valid after the program's own dlclose.
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (void* found = handle ? real_dlsym()(handle, name) : nullptr) return found;
  }
  return nullptr;
}

void* ask_loader(const char* loader, const char* name) {
  auto* get_proc_address = reinterpret_cast<void* (*)(const char*)>(find_exported(loader));
  return get_proc_address ? get_proc_address(name) : nullptr;
}

}  // namespace

Dlsym real_dlsym() {
  // No static with a guard: sanitizers call dlsym before the C++ runtime can be used.
  static constinit std::atomic<Dlsym> found = nullptr;
  constexpr const char* first_version = sizeof(void*) == 8 ? "GLIBC_2.2.5" : "GLIBC_2.0";
  if (!found) found = reinterpret_cast<Dlsym>(dlvsym(RTLD_NEXT, "dlsym", first_version));
  return found;
}

void* find_real(const char* name) {
  const KeepErrno keep_errno;
  const InsideDriver inside_driver;
  const std::string_view view = name;
  void* found = find_exported(name);
  if (!found && !view.starts_with("egl")) found = ask_loader("glXGetProcAddressARB", name);
  if (!found && !view.starts_with("glX")) found = ask_loader("eglGetProcAddress", name);
  dlerror();  // The failed attempts are not the program's.
  return found;
}

void* find_in_library(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_LAZY);
  return handle ? real_dlsym()(handle, name) : nullptr;
}

bool is_gl_library(const Modules& modules, const Module& module) {
  const std::string_view name = module.name();
  // Of two with one name, the loader hands out the first.
  return std::ranges::count(gl_libraries, name) > 0 && &*std::ranges::find(modules, name, &Module::name) == &module;
}

bool is_in_gl_library(const Modules& modules, const void* address) {
  const auto module = module_at(modules, address);
  return module != modules.end() && is_gl_library(modules, *module);
}

}  // namespace glreel::capture
