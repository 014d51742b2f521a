// Hands out wrappers to programs that look functions up by name, through dlsym or a GetProcAddress.
#pragma once

#include <span>

namespace glreel::capture {

struct NamedWrapper {
  const char* name;
  void* wrapper;
};
#define GLREEL_NAMED(function) \
  glreel::capture::NamedWrapper { #function, reinterpret_cast < void*>(&(function)) }

std::span<const NamedWrapper> glx_wrappers();
std::span<const NamedWrapper> egl_wrappers();

/// What the program gets in place of the function that the driver gave for this name. Null stays null.
void* substitute(const char* name, void* real);

/// For a GL function that the registry lacks: one that marks the trace, then jumps to `real`.
void* marking_wrapper(const char* name, void* real);

}  // namespace glreel::capture
