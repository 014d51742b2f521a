#include "capture/preload/lookup.h"

#include <dlfcn.h>

#include <algorithm>

#include "capture/preload/real_functions.h"
#include "capture/preload/wrappers.h"

namespace glreel::capture {
namespace {

/// What dlsym would find for the caller if this library were not there.
void* find_without_wrappers(const Modules& modules, bool is_next, const char* name, const void* caller) {
  const auto from = module_at(modules, caller);
  const auto own = module_at(modules, reinterpret_cast<void*>(&find_without_wrappers));
  if (is_next && from != modules.end()) {
    void* earlier = from < own ? find_among({from + 1, own}, name) : nullptr;
    return earlier ? earlier : find_among({std::max(from, own) + 1, modules.end()}, name);
  }
  if (void* global = real_dlsym()(RTLD_NEXT, name)) return global;
  void* local = from == modules.end() ? nullptr : find_among(local_scope_of(modules, *from), name);
  if (local) dlerror();
  return local;
}

}  // namespace

void* find_wrapper(std::string_view name) {
  if (name.starts_with("glX") || name.starts_with("egl")) {
    const auto wrappers = name.starts_with("glX") ? glx_wrappers() : egl_wrappers();
    const auto found = std::ranges::find(wrappers, name, &NamedWrapper::name);
    return found == wrappers.end() ? nullptr : found->wrapper;
  }
  const auto command = name.starts_with("gl") ? find_command(name) : std::nullopt;
  return command ? wrapper_of(*command) : nullptr;
}

void* substitute(const char* name, void* real) {
  if (!real || !name || current.is_inside_driver) return real;
  void* wrapper = find_wrapper(name);
  if (wrapper) return wrapper;
  const std::string_view view = name;
  return view.starts_with("gl") && !view.starts_with("glX") ? marking_wrapper(name, real) : real;
}

/// Sets `forward` to the function that the call has to go on to, or to null if the result is the answer.
extern "C" __attribute__((used)) void* route_dlsym(void* handle, const char* name, const void* caller, Dlsym* forward) {
  *forward = real_dlsym();
  void* wrapper = !name || current.is_inside_driver ? nullptr : find_wrapper(name);
  if (!wrapper) return nullptr;
  void* found = handle == RTLD_NEXT ? wrapper : real_dlsym()(handle, name);
  if (!found) return nullptr;
  const KeepErrno keep_errno;
  const Modules modules = loaded_modules();
  if (is_in_gl_library(modules, caller)) return nullptr;
  // A search of the whole process finds the wrapper even where there is no GL, or another.
  if (found == wrapper) found = find_without_wrappers(modules, handle == RTLD_NEXT, name, caller);
  *forward = nullptr;
  return is_in_gl_library(modules, found) ? wrapper : found;
}

}  // namespace glreel::capture

// The C library takes the caller of dlsym from the return address, for RTLD_NEXT and for the caller's own scope.
// Only a jump leaves that address as it is, and C++ cannot promise one.
#ifdef __x86_64__
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    endbr64
    movq (%rsp), %rdx
    subq $24, %rsp
    .cfi_adjust_cfa_offset 24
    movq %rdi, 16(%rsp)
    movq %rsi, 8(%rsp)
    movq %rsp, %rcx
    call route_dlsym
    movq (%rsp), %rdx
    movq 8(%rsp), %rsi
    movq 16(%rsp), %rdi
    addq $24, %rsp
    .cfi_adjust_cfa_offset -24
    testq %rdx, %rdx
    jz 1f
    jmp *%rdx
1:  ret
    .cfi_endproc
    .size dlsym, .-dlsym
)");
#else
asm(R"(
    .text
    .globl dlsym
    .type dlsym, @function
dlsym:
    .cfi_startproc
    endbr32
    subl $28, %esp
    .cfi_adjust_cfa_offset 28
    movl 32(%esp), %eax
    movl %eax, (%esp)
    movl 36(%esp), %eax
    movl %eax, 4(%esp)
    movl 28(%esp), %eax
    movl %eax, 8(%esp)
    leal 16(%esp), %eax
    movl %eax, 12(%esp)
    call route_dlsym
    movl 16(%esp), %edx
    addl $28, %esp
    .cfi_adjust_cfa_offset -28
    testl %edx, %edx
    jz 1f
    jmp *%edx
1:  ret
    .cfi_endproc
    .size dlsym, .-dlsym
)");
#endif
