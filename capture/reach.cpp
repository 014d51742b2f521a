#include "capture/reach.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "capture/launcher.h"
#include "schema/records.h"

namespace glreel::capture {
namespace {

namespace fs = std::filesystem;

/// Empty unless the file is a script that names one.
fs::path interpreter_of(const fs::path& program) {
  std::ifstream file(program);
  if (file.get() != '#' || file.get() != '!') return {};
  std::array<char, 256> line{};  // as much as Linux reads
  file.get(line.data(), line.size());
  std::string interpreter;
  std::istringstream(line.data()) >> interpreter;
  return interpreter;
}

/// The loader ignores LD_PRELOAD in a program that starts with more rights than its caller has. Null if it does not.
const char* privilege_of(const fs::path& program) {
  struct stat file {};
  struct statvfs mount {};
  if (stat(program.c_str(), &file) != 0 || statvfs(program.c_str(), &mount) != 0 || (mount.f_flag & ST_NOSUID) != 0)
    return nullptr;
  if (getuid() != 0 && getxattr(program.c_str(), "security.capability", nullptr, 0) > 0) return "has file capabilities";
  if (prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1) return nullptr;
  if ((file.st_mode & S_ISUID) != 0 && file.st_uid != getuid()) return "is setuid";
  const bool is_setgid = (file.st_mode & S_ISGID) != 0 && (file.st_mode & S_IXGRP) != 0;
  return is_setgid && file.st_gid != getgid() ? "is setgid" : nullptr;
}

template <typename Entry>
bool has_library_name(const File& file, std::uint64_t offset) {
  for (Entry entry{}; read_object(file, offset, entry) && entry.d_tag != DT_NULL; offset += sizeof entry) {
    if (entry.d_tag == DT_SONAME) return true;
  }
  return false;
}

template <typename Header, typename Segment, typename Entry>
bool is_static(const File& file) {
  Header header{};
  if (!read_object(file, 0, header)) return false;
  for (unsigned index = 0; index < header.e_phnum; ++index) {
    Segment segment{};
    if (!read_object(file, header.e_phoff + index * sizeof segment, segment) || segment.p_type == PT_INTERP)
      return false;
    // The loader itself names no loader either, and may be run as a program.
    if (segment.p_type == PT_DYNAMIC && has_library_name<Entry>(file, segment.p_offset)) return false;
  }
  return header.e_phnum > 0;
}

struct Obstacle {
  const char* cause;
  const char* remedy;
};

std::optional<Obstacle> obstacle_in(const fs::path& program) {
  if (std::error_code ignored; !fs::is_regular_file(program, ignored)) return std::nullopt;
  if (const char* privilege = privilege_of(program)) return Obstacle{privilege, "record a plain copy of it"};
  if (access(program.c_str(), R_OK) != 0) return std::nullopt;
  const File file(program, O_RDONLY);
  Elf64_Ehdr header{};
  if (!read_object(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  const bool is_narrow = header.e_ident[EI_CLASS] == ELFCLASS32;
  if (is_narrow ? is_static<Elf32_Ehdr, Elf32_Phdr, Elf32_Dyn>(file)
                : is_static<Elf64_Ehdr, Elf64_Phdr, Elf64_Dyn>(file))
    return Obstacle{"is statically linked", "link it dynamically"};
  if (is_narrow && !can_record_32_bit_programs())
    return Obstacle{"is a 32-bit program and this glreel has no 32-bit library", way_to_32_bits};
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  std::istringstream folders(getenv("PATH") ? getenv("PATH") : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path path = fs::path(folder) / name;
    if (std::error_code ignored; fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_to_preloading(const fs::path& program) {
  // An interpreter may be a script again, as often as Linux allows.
  fs::path binary = program;
  for (int depth = 0; depth < 5; ++depth) {
    std::error_code ignored;
    const fs::path interpreter = fs::is_regular_file(binary, ignored) ? interpreter_of(binary) : fs::path();
    if (interpreter.empty()) break;
    binary = interpreter;
  }
  const auto obstacle = obstacle_in(binary);
  if (!obstacle) return std::nullopt;
  return fmt::format("{}{} {}, so the recorder cannot be preloaded into it; {}", program.string(),
                     binary == program ? "" : fmt::format(" is run by {}, which", binary.string()), obstacle->cause,
                     obstacle->remedy);
}

}  // namespace glreel::capture
