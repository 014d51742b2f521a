// Hands out wrappers to programs that look functions up by name, through dlsym or a GetProcAddress.
#pragma once

#include <span>
#include <string_view>

#include "capture/preload/guards.h"

namespace glreel::capture {

struct NamedWrapper {
  const char* name;
  void* wrapper;
};
/// Exports wrap_FUNCTION under the function's name, and gives its entry for a table.
#define GLREEL_NAMED(function)                                                              \
  ([] {                                                                                     \
    GLREEL_EXPORT_WRAPPER(function);                                                        \
    const decltype(&(function)) of_same_type = &wrap_##function;                            \
    return glreel::capture::NamedWrapper{#function, reinterpret_cast<void*>(of_same_type)}; \
  }())

std::span<const NamedWrapper> glx_wrappers();
std::span<const NamedWrapper> egl_wrappers();

/// Null if there is none for that name.
void* find_wrapper(std::string_view name);
/// What the program gets in place of the function that the driver gave for this name. Null stays null.
void* substitute(const char* name, void* real);

/// For a GL function that the registry lacks: one that marks the trace, then jumps to `real`.
void* marking_wrapper(const char* name, void* real);

}  // namespace glreel::capture
