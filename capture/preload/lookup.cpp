#include "capture/preload/lookup.h"

#include <dlfcn.h>

#include <string_view>

#include "capture/preload/real_functions.h"
#include "capture/preload/wrappers.h"

namespace glreel::capture {
namespace {

void* find_wrapper(std::string_view name) {
  if (name.starts_with("glX") || name.starts_with("egl")) {
    const auto wrappers = name.starts_with("glX") ? glx_wrappers() : egl_wrappers();
    const auto found = std::ranges::find(wrappers, name, &NamedWrapper::name);
    return found == wrappers.end() ? nullptr : found->wrapper;
  }
  const auto command = name.starts_with("gl") ? find_command(name) : std::nullopt;
  return command ? wrapper_of(*command) : nullptr;
}

/// What dlsym(RTLD_DEFAULT) would give the caller if this library were not there.
void* find_as_default(const char* name, const void* caller) {
  Dl_info info{};
  // A library that was opened with RTLD_LOCAL also sees what it depends on.
  void* own = dladdr(caller, &info) != 0 ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  void* local = own ? real_dlsym()(own, name) : nullptr;
  if (own) dlclose(own);
  return local && is_in_gl_library(local) ? local : real_dlsym()(RTLD_NEXT, name);
}

}  // namespace

void* substitute(const char* name, void* real) {
  if (!real || !name || current.is_inside_driver) return real;
  void* wrapper = find_wrapper(name);
  if (wrapper) return wrapper;
  const std::string_view view = name;
  return view.starts_with("gl") && !view.starts_with("glX") ? marking_wrapper(name, real) : real;
}

/// Returned in two registers: the answer, or else the function to jump to.
struct DlsymRoute {
  void* answer;
  Dlsym forward;
};

extern "C" __attribute__((used)) DlsymRoute route_dlsym(void* handle, const char* name, const void* caller) {
  void* wrapper = handle == RTLD_NEXT || !name || current.is_inside_driver ? nullptr : find_wrapper(name);
  if (!wrapper) return {nullptr, real_dlsym()};
  void* found = real_dlsym()(handle, name);
  // A search of the whole process finds the wrapper even where there is no GL.
  if (found == wrapper) return {find_as_default(name, caller) ? wrapper : nullptr, nullptr};
  if (found && is_in_gl_library(found)) return {wrapper, nullptr};
  return {nullptr, real_dlsym()};
}

}  // namespace glreel::capture

// The C library takes the caller of dlsym from the return address, for RTLD_NEXT and for the caller's own scope.
// Only a jump leaves that address as it is, and C++ cannot promise one.
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    endbr64
    movq (%rsp), %rdx
    pushq %rdi
    .cfi_adjust_cfa_offset 8
    pushq %rsi
    .cfi_adjust_cfa_offset 8
    pushq %rdx
    .cfi_adjust_cfa_offset 8
    call route_dlsym
    popq %rcx
    .cfi_adjust_cfa_offset -8
    popq %rsi
    .cfi_adjust_cfa_offset -8
    popq %rdi
    .cfi_adjust_cfa_offset -8
    testq %rdx, %rdx
    jz 1f
    jmp *%rdx
1:  ret
    .cfi_endproc
    .size dlsym, .-dlsym
)");
