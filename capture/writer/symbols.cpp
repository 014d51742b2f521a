#include "capture/writer/symbols.h"

#include <cxxabi.h>
#include <dwarf.h>
#include <unistd.h>

namespace glreel::capture {
namespace {

namespace fs = std::filesystem;

struct Line {
  std::string file;
  int number = 0;
};

template <typename T>
using Allocated = std::unique_ptr<T, decltype(&std::free)>;

std::string function_at(Dwfl_Module* module, Dwarf_Addr address) {
  GElf_Off offset = 0;
  GElf_Sym symbol{};
  const char* name = dwfl_module_addrinfo(module, address, &offset, &symbol, nullptr, nullptr, nullptr);
  if (!name || offset >= symbol.st_size) return {};
  const Allocated<char> readable(abi::__cxa_demangle(name, nullptr, nullptr, nullptr), std::free);
  return readable && name[0] == '_' ? readable.get() : name;
}

bool is_system_header(const Line& line) { return line.file.starts_with("/usr/include/"); }

/// Where the program calls the inline functions that the address lies in, such as Qt's wrappers of GL.
Line outside_system_headers(Dwarf_Die* unit, Dwarf_Addr address, Line line) {
  Dwarf_Die* scopes = nullptr;
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(unit, &files, nullptr) != 0 || dwarf_getscopes(unit, address, &scopes) <= 0) return line;
  const Allocated<Dwarf_Die> innermost(scopes, std::free);
  const int count = dwarf_getscopes_die(innermost.get(), &scopes);
  const Allocated<Dwarf_Die> nested(count > 0 ? scopes : nullptr, std::free);
  for (int index = 0; index < count && is_system_header(line); ++index) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0;
    Dwarf_Word number = 0;
    if (dwarf_formudata(dwarf_attr(&scopes[index], DW_AT_call_file, &attribute), &file) != 0) continue;
    dwarf_formudata(dwarf_attr(&scopes[index], DW_AT_call_line, &attribute), &number);
    if (const char* name = dwarf_filesrc(files, file, nullptr, nullptr)) line = {name, static_cast<int>(number)};
  }
  return line;
}

/// Not dwfl_module_getsrc, which needs the .debug_aranges that Clang leaves out.
Line line_at(Dwfl_Module* module, Dwarf_Addr address) {
  Dwarf_Addr bias = 0;
  Dwarf_Die* unit = dwfl_module_addrdie(module, address, &bias);
  if (!unit || dwarf_haspc(unit, address - bias) <= 0) {
    unit = nullptr;
    while ((unit = dwfl_module_nextcu(module, unit, &bias)) && dwarf_haspc(unit, address - bias) <= 0) {
    }
  }
  Dwarf_Line* row = unit ? dwarf_getsrc_die(unit, address - bias) : nullptr;
  const char* file = dwarf_linesrc(row, nullptr, nullptr);
  if (!file) return {};
  Line line{file};
  dwarf_lineno(row, &line.number);
  if (is_system_header(line)) line = outside_system_headers(unit, address - bias, line);
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  line.file = (fs::path(folder ? folder : "") / line.file).lexically_normal();
  return line;
}

/// The standard search ends by loading a debuginfod client, which takes longer than recording a small program does. So
/// it runs only if it is going to find a file.
int find_debug_file(Dwfl_Module* module, void** user_data, const char* name, Dwarf_Addr base, const char* path,
                    const char* link, GElf_Word checksum, char** found) {
  const fs::path folder = fs::path(path ? path : "").parent_path();
  const bool is_linked =
      link && std::ranges::any_of(std::array{folder, folder / ".debug", "/usr/lib/debug" / folder.relative_path()},
                                  [link](const fs::path& place) { return access((place / link).c_str(), R_OK) == 0; });
  return (is_linked ? dwfl_standard_find_debuginfo : dwfl_build_id_find_debuginfo)(module, user_data, name, base, path,
                                                                                   link, checksum, found);
}

}  // namespace

Dwfl_Module* Symbols::open(const std::string& path) {
  // The writer has no environment, so this asks no debuginfod server.
  static const Dwfl_Callbacks callbacks{.find_debuginfo = find_debug_file,
                                        .section_address = dwfl_offline_section_address};
  const auto [entry, is_new] = modules_.try_emplace(path);
  Module& module = entry->second;
  if (!is_new || path.empty()) return module.code;
  module.session.reset(dwfl_begin(&callbacks));
  module.code = dwfl_report_elf(module.session.get(), "", path.c_str(), -1, 0, true);
  dwfl_report_end(module.session.get(), nullptr, nullptr);
  return module.code;
}

Word Symbols::position_of(const std::string& text) {
  const auto [entry, is_new] = positions_.try_emplace(text, table_.texts.size());
  if (is_new) table_.texts.push_back(text);
  return entry->second;
}

void Symbols::proceed() {
  if (waiting_.empty()) return;
  if (lookup_.valid() && lookup_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  if (lookup_.valid()) lookup_.get();
  lookup_ = std::async(std::launch::async, [this, sites = std::exchange(waiting_, {})] {
    for (const auto& [site, module] : sites) look_up(site, module);
  });
}

void Symbols::finish() {
  if (lookup_.valid()) lookup_.get();
  for (const auto& [site, module] : std::exchange(waiting_, {})) look_up(site, module);
}

void Symbols::look_up(const spool::NewSite& site, const std::string& module) {
  Dwfl_Module* code = open(module);
  // The return address may be the first of the next line.
  const Dwarf_Addr address = site.offset - 1;
  const Line line = code ? line_at(code, address) : Line{};
  table_.sites.resize(std::max<std::size_t>(table_.sites.size(), site.site + 1));
  table_.sites[site.site] = {site.offset,
                             position_of(module),
                             position_of(code ? function_at(code, address) : ""),
                             position_of(line.file),
                             static_cast<Word>(line.number),
                             site.caller};
}

}  // namespace glreel::capture
