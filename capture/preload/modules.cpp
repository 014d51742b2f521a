#include "capture/preload/modules.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "capture/preload/readable.h"

namespace glreel::capture {
namespace {

#ifdef __x86_64__
using RelocationEntry = Elf64_Rela;
constexpr int data_table = DT_RELA, data_table_size = DT_RELASZ, relative_count = DT_RELACOUNT;
constexpr unsigned symbol_shift = 32;
#else
using RelocationEntry = Elf32_Rel;
constexpr int data_table = DT_REL, data_table_size = DT_RELSZ, relative_count = DT_RELCOUNT;
constexpr unsigned symbol_shift = 8;
#endif

/// Calls `is_found` with each symbol that may have the name, by a DT_GNU_HASH table.
template <typename Test>
void search_gnu_table(const std::uint32_t* table, std::string_view name, Test is_found) {
  std::uint32_t hash = 5381;
  for (const unsigned char letter : name) hash = hash * 33 + letter;
  const std::uint32_t bucket_count = table[0];
  const std::uint32_t first_hashed = table[1];
  const std::uint32_t* buckets = table + 4 + table[2] * (sizeof(void*) / sizeof *table);
  const std::uint32_t* hashes = buckets + bucket_count;
  for (std::uint32_t index = bucket_count > 0 ? buckets[hash % bucket_count] : 0; index != 0; ++index) {
    const std::uint32_t stored = hashes[index - first_hashed];
    // The lowest bit ends a chain.
    if (((stored | 1) == (hash | 1) && is_found(index)) || (stored & 1) != 0) return;
  }
}

}  // namespace

Module::Module(const dl_phdr_info& info)
    : base_(info.dlpi_addr), path_(info.dlpi_name ? info.dlpi_name : ""), segments_(info.dlpi_phdr, info.dlpi_phnum) {
  for (const auto& segment : segments_) {
    if (segment.p_type != PT_DYNAMIC) continue;
    const auto* first = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
    const auto* end = first;
    while (end->d_tag != DT_NULL) ++end;
    dynamic_ = {first, end};
  }
}

const ElfW(Phdr) * Module::segment_at(const void* address, unsigned type) const {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - base_;
  const auto found = std::ranges::find_if(segments_, [=](const auto& segment) {
    return segment.p_type == type && offset - segment.p_vaddr < segment.p_memsz;
  });
  return found == segments_.end() ? nullptr : &*found;
}

std::uintptr_t Module::entry(int tag) const {
  const auto found = std::ranges::find(dynamic_, tag, &ElfW(Dyn)::d_tag);
  return found == dynamic_.end() ? 0 : found->d_un.d_val;
}

template <typename T>
const T* Module::table(int tag) const {
  const std::uintptr_t address = entry(tag);
  // The loader has added the base, unless the section is read-only, as the kernel's own is.
  return reinterpret_cast<const T*>(address != 0 && address < base_ ? base_ + address : address);
}

std::string_view Module::name() const {
  return entry(DT_SONAME) != 0 ? table<char>(DT_STRTAB) + entry(DT_SONAME) : path_.substr(path_.rfind('/') + 1);
}

std::vector<std::string_view> Module::needed_names() const {
  std::vector<std::string_view> names;
  for (const auto& each : dynamic_) {
    if (each.d_tag != DT_NEEDED) continue;
    const std::string_view path = table<char>(DT_STRTAB) + each.d_un.d_val;
    names.push_back(path.substr(path.rfind('/') + 1));
  }
  return names;
}

void* Module::find(std::string_view name) const {
  const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
  const auto* names = table<char>(DT_STRTAB);
  void* found = nullptr;
  const auto is_found = [&](std::uint32_t index) {
    if (symbols[index].st_shndx != SHN_UNDEF && names + symbols[index].st_name == name)
      found = reinterpret_cast<void*>(base_ + symbols[index].st_value);
    return found != nullptr;
  };
  if (const auto* hashes = table<std::uint32_t>(DT_GNU_HASH)) {
    search_gnu_table(hashes, name, is_found);
  } else if (const auto* old_hashes = table<std::uint32_t>(DT_HASH)) {
    // Its second word is the count of symbols.
    for (std::uint32_t index = 0; index < old_hashes[1] && !is_found(index);) ++index;
  }
  return found;
}

void Module::for_each_gl_relocation(const std::function<void(const Relocation&)>& visit) const {
  const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
  const auto* names = table<char>(DT_STRTAB);
  const auto entries_of = [this](int tag, int size_tag) {
    return std::span(table<RelocationEntry>(tag), entry(size_tag) / sizeof(RelocationEntry));
  };
  // Those that have no symbol come first, and are most.
  for (const auto entries :
       {entries_of(data_table, data_table_size).subspan(entry(relative_count)), entries_of(DT_JMPREL, DT_PLTRELSZ)}) {
    for (const RelocationEntry& each : entries) {
      const auto& symbol = symbols[each.r_info >> symbol_shift];
      const char* name = names + symbol.st_name;
      const char* stem = name[0] == 'e' ? name + 1 : name;
      if (stem[0] != 'g' || stem[1] != 'l') continue;
      visit({static_cast<unsigned>(each.r_info & 0xFF), reinterpret_cast<std::uintptr_t*>(base_ + each.r_offset), name,
             &symbol});
    }
  }
}

void Module::write(void* place, std::span<const std::byte> bytes) const {
  const unsigned flags = segment_at(place, PT_LOAD)->p_flags;
  const auto address = reinterpret_cast<std::uintptr_t>(place);
  auto* page = reinterpret_cast<void*>(address / page_bytes * page_bytes);
  const std::size_t size = address % page_bytes + bytes.size();
  // The loader protects only the whole pages of that segment.
  const auto* guarded = segment_at(place, PT_GNU_RELRO);
  const bool is_read_only =
      (flags & PF_W) == 0 ||
      (guarded && address / page_bytes < (base_ + guarded->p_vaddr + guarded->p_memsz) / page_bytes);
  const int protection = PROT_READ | ((flags & PF_X) != 0 ? PROT_EXEC : 0);
  if (is_read_only && mprotect(page, size, protection | PROT_WRITE) != 0) return;
  std::memcpy(place, bytes.data(), bytes.size());
  if (is_read_only) mprotect(page, size, protection);
}

Modules loaded_modules() {
  Modules modules;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* all) {
        static_cast<Modules*>(all)->emplace_back(*info);
        return 0;
      },
      &modules);
  return modules;
}

Modules::const_iterator module_at(const Modules& modules, const void* address) {
  return std::ranges::find_if(modules, [address](const Module& module) { return module.contains(address); });
}

Modules local_scope_of(const Modules& modules, const Module& module) {
  Modules scope = {module};
  for (std::size_t next = 0; next < scope.size(); ++next) {
    for (const std::string_view name : scope[next].needed_names()) {
      const auto needed = std::ranges::find(modules, name, &Module::name);
      if (needed != modules.end() && std::ranges::count(scope, name, &Module::name) == 0) scope.push_back(*needed);
    }
  }
  return scope;
}

void* find_among(std::span<const Module> modules, std::string_view name) {
  for (const Module& module : modules) {
    if (void* found = module.find(name)) return found;
  }
  return nullptr;
}

}  // namespace glreel::capture
