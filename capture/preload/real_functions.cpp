#include "capture/preload/real_functions.h"

#include <dlfcn.h>

#include <string_view>

#include "driver/dispatch.h"

namespace glreel::capture {
namespace {

constexpr std::array gl_libraries = {"libGL.so.1",  "libOpenGL.so.0", "libGLX.so.0",
                                     "libEGL.so.1", "libGLESv2.so.2", "libGLESv1_CM.so.1"};

void* find_exported(const char* name) {
  if (void* next = real_dlsym()(RTLD_NEXT, name)) return next;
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

/// With the highest priority, since the constructors of other libraries may call GL.
__attribute__((constructor(101))) void install_resolver() { driver::set_resolver(find_real); }

}  // namespace

Dlsym real_dlsym() {
  // No static with a guard: sanitizers call dlsym before the C++ runtime can be used.
  static constinit std::atomic<Dlsym> found = nullptr;
  if (!found) found = reinterpret_cast<Dlsym>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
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

bool is_in_gl_library(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0 || !info.dli_fname) return false;
  const std::string_view path = info.dli_fname;
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return std::ranges::any_of(gl_libraries, [file](std::string_view library) {
    return file.starts_with(library.substr(0, library.rfind('.')));
  });
}

}  // namespace glreel::capture
