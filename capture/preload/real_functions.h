// Finds the functions that the wrappers stand in front of. The library links no GL, so all are found on first use.
#pragma once

#include "capture/preload/current.h"
#include "capture/preload/modules.h"

namespace glreel::capture {

using Dlsym = void* (*)(void*, const char*);

/// The C library's.
Dlsym real_dlsym();
/// A function of GL, GLX or EGL: from one of the GL libraries that are loaded.
void* find_real(const char* name);
/// A function of Xlib or XCB, which are loaded if need be.
void* find_in_library(const char* library, const char* name);
/// Whether it is one of the libraries that programs take the system's GL from. The wrappers stand in front of those
/// alone: whatever else has a function of GL's, as another preloaded library may, stands in front of the wrappers.
bool is_gl_library(const Modules& modules, const Module& module);
bool is_in_gl_library(const Modules& modules, const void* address);

template <typename Function, typename... Arguments>
auto call_driver(Function* function, Arguments... arguments) {
  const InsideDriver inside_driver;
  return function(arguments...);
}

}  // namespace glreel::capture

// Macros, because each use needs the function's name, its type and a static of its own.
#define GLREEL_FIND(function, search)                                           \
  ([] {                                                                         \
    static auto* const found = reinterpret_cast<decltype(&(function))>(search); \
    return found;                                                               \
  }())
#define GLREEL_REAL(function, ...) \
  glreel::capture::call_driver(GLREEL_FIND(function, glreel::capture::find_real(#function)) __VA_OPT__(, ) __VA_ARGS__)
#define GLREEL_FROM(library, function) GLREEL_FIND(function, glreel::capture::find_in_library(library, #function))
