// The loader binds a name to its first definition, which for all of GL's is the wrapper. But a library may have a
// variable of such a name, as hand-made loaders do, or bring a GL of its own, as ANGLE is. Those references are put
// back before any code of their module runs.
#include <dlfcn.h>

#include <cstring>
#include <utility>

#include "capture/preload/lookup.h"
#include "capture/preload/real_functions.h"
#include "driver/dispatch.h"

namespace glreel::capture {
namespace {

// The two architectures number these alike.
static_assert(R_X86_64_COPY == R_386_COPY && R_X86_64_GLOB_DAT == R_386_GLOB_DAT &&
              R_X86_64_JUMP_SLOT == R_386_JMP_SLOT);

void rebind(const Modules& modules, const Module& module) {
  const auto own = module_at(modules, reinterpret_cast<void*>(&rebind));
  Modules scope;
  module.for_each_gl_relocation([&](const Module::Relocation& relocation) {
    void* wrapper = find_wrapper(relocation.name);
    const bool is_copy = relocation.type == R_X86_64_COPY;
    // A program that takes a copy of a variable defines it too.
    if (!wrapper || find_among({modules.begin() + (is_copy ? 1 : 0), own}, relocation.name)) return;
    void* meant = real_dlsym()(RTLD_NEXT, relocation.name);
    if (!meant && scope.empty()) scope = local_scope_of(modules, module);
    if (!meant) meant = find_among(scope, relocation.name);
    // A program asks whether it has GL at all by a weak reference.
    const bool is_weak = ELF32_ST_BIND(relocation.symbol->st_info) == STB_WEAK;
    if (meant ? is_in_gl_library(modules, meant) : !is_weak || is_copy) return;
    if (is_copy)
      return module.write(relocation.place, {static_cast<const std::byte*>(meant), relocation.symbol->st_size});
    auto value = reinterpret_cast<std::uintptr_t>(meant);
    if (relocation.type != R_X86_64_GLOB_DAT && relocation.type != R_X86_64_JUMP_SLOT) {
      std::uintptr_t bound = 0;
      std::memcpy(&bound, relocation.place, sizeof bound);
      value += bound - reinterpret_cast<std::uintptr_t>(wrapper);
    }
    module.write(relocation.place, std::as_bytes(std::span(&value, 1)));
  });
}

/// The loader starts one module at a time, under its lock.
void rebind_new_modules(const void* starting) {
  static constinit std::size_t first_opened = 0;  // the position after those that the program starts with
  const KeepErrno keep_errno;
  const Modules modules = loaded_modules();
  std::span<const Module> fresh = modules;
  if (first_opened > 0) {
    const auto module = module_at(modules, starting);
    if (module == modules.end() || std::cmp_less(module - modules.begin(), first_opened)) return;
    fresh = {module, 1};
  } else {
    first_opened = modules.size();
    // The constructors of other libraries may call GL.
    driver::set_resolver(find_real);
  }
  for (const Module& module : fresh) {
    if (!module.contains(reinterpret_cast<void*>(&rebind)) && !is_gl_library(modules, module)) rebind(modules, module);
  }
  dlerror();  // The failed searches are not the program's.
}

/// For a program that is built with -pg, and so has the function below itself.
__attribute__((constructor(101))) void rebind_at_start() { rebind_new_modules(nullptr); }

}  // namespace
}  // namespace glreel::capture

/// The C library's start-up code in every module calls this if it exists, after relocation and before the module's
/// constructors. Nothing of this library may have been constructed yet.
// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*,*-identifier-naming)
GLREEL_EXPORT void __gmon_start__() { glreel::capture::rebind_new_modules(__builtin_return_address(0)); }
