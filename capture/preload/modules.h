// The program and its shared libraries, as the loader has them in memory. Reading their tables opens nothing: dlopen
// would run the constructors of a library that is still being loaded, out of their order.
#pragma once

#include <link.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace glreel::capture {

class Module {
 public:
  explicit Module(const dl_phdr_info& info);

  /// A place that the loader fills in from a symbol.
  struct Relocation {
    unsigned type;
    std::uintptr_t* place;
    const char* name;
    const ElfW(Sym) * symbol;
  };

  [[nodiscard]] bool contains(const void* address) const { return segment_at(address, PT_LOAD) != nullptr; }
  /// What other modules ask for it by: its soname, or else the name of its file.
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::vector<std::string_view> needed_names() const;
  /// Null unless the module itself defines it.
  [[nodiscard]] void* find(std::string_view name) const;
  /// Only those whose symbol's name starts as GL's, GLX's and EGL's do.
  void for_each_gl_relocation(const std::function<void(const Relocation&)>& visit) const;
  /// Also where the loader has made the page read-only.
  void write(void* place, std::span<const std::byte> bytes) const;

 private:
  [[nodiscard]] const ElfW(Phdr) * segment_at(const void* address, unsigned type) const;
  /// 0 if the dynamic section has no such entry.
  [[nodiscard]] std::uintptr_t entry(int tag) const;
  template <typename T>
  [[nodiscard]] const T* table(int tag) const;

  std::uintptr_t base_;
  std::string_view path_;
  std::span<const ElfW(Phdr)> segments_;
  std::span<const ElfW(Dyn)> dynamic_;
};

using Modules = std::vector<Module>;

/// In the order of loading, which starts with the program and the preloaded libraries.
Modules loaded_modules();
/// The end if there is none.
Modules::const_iterator module_at(const Modules& modules, const void* address);
/// Where a module that was opened with RTLD_LOCAL finds what the process as a whole lacks: itself and what it needs.
Modules local_scope_of(const Modules& modules, const Module& module);
/// The first definition among them; null if there is none.
void* find_among(std::span<const Module> modules, std::string_view name);

}  // namespace glreel::capture
