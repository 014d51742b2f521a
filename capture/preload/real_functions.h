// Finds the functions that the wrappers stand in front of. The library links no GL, so all are found on first use.
#pragma once

#include "capture/preload/current.h"

namespace glreel::capture {

using Dlsym = void* (*)(void*, const char*);

/// The C library's.
Dlsym real_dlsym();
/// A function of GL, GLX or EGL: the next after this library's, or else one from a GL library that is loaded.
void* find_real(const char* name);
/// A function of Xlib or XCB, which are loaded if need be.
void* find_in_library(const char* library, const char* name);
/// Whether an address lies in one of the libraries that programs take GL from.
bool is_in_gl_library(const void* address);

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
