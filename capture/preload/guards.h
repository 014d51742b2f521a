// What keeps the recorder invisible to the program.
#pragma once

#include <cerrno>

#define GLREEL_EXPORT extern "C" __attribute__((visibility("default")))
#define GLREEL_WRAPPER extern "C" __attribute__((used))
// With a small size. A program may have a variable of that name, and the loader complains if it cannot copy all of this
// into that. See rebinding.cpp.
#define GLREEL_EXPORT_WRAPPER(name) \
  asm(".globl " #name "\n.type " #name ", @function\n.set " #name ", wrap_" #name "\n.size " #name ", 1")
// The library is always preloaded, so its thread-local variables can use the model that needs no function call.
#define GLREEL_THREAD_LOCAL __attribute__((tls_model("initial-exec"))) constinit thread_local

namespace glreel::capture {

/// Stands in every function that may reach a system call or the allocator.
class KeepErrno {
 public:
  KeepErrno() = default;
  KeepErrno(const KeepErrno&) = delete;
  KeepErrno& operator=(const KeepErrno&) = delete;
  ~KeepErrno() { errno = saved_; }

 private:
  int saved_ = errno;
};

}  // namespace glreel::capture
