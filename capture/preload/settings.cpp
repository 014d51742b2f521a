#include "capture/preload/settings.h"

#include <dlfcn.h>

#include <filesystem>

#include "capture/preload/guards.h"
#include "capture/spool.h"

namespace glreel::capture {
namespace {

std::string variable(const char* name) {
  const char* value = getenv(name);
  return value ? value : "";
}

Settings read_settings() {
  std::error_code ignored;
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&read_settings), &library);
  // It is lib/libglreel.so, or for 32 bits lib/glreel/i686/libglreel.so.
  const auto folder = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
  const auto prefix = (folder / (sizeof(void*) == 8 ? ".." : "../../..")).lexically_normal();
  std::string file = variable(spool::file_variable);
  if (file.empty()) file = std::string(program_invocation_short_name) + ".reel";
  Settings chosen{
      program_invocation_short_name,     prefix / "libexec/glreel-writer", std::filesystem::absolute(file, ignored),
      variable(spool::replace_variable), variable(spool::report_variable), variable(spool::checksums_variable) == "1"};
  if (variable(spool::sources_variable) == "0") chosen.sites = Sites::none;
  if (variable(spool::sources_variable) == "stacks") chosen.sites = Sites::stacks;
  if (const std::string last = variable(spool::last_frame_variable); !last.empty()) {
    chosen.last_frame = std::strtoull(last.c_str(), nullptr, 10);
  }
  return chosen;
}

}  // namespace

/// Never destroyed, because an exit handler may make the first context.
const Settings& settings() {
  static const auto* const settings = new Settings(read_settings());
  return *settings;
}

namespace {

/// Before the program can change its directory, its environment or its name, in which some show their arguments.
__attribute__((constructor)) void read_settings_early() {
  const KeepErrno keep_errno;
  settings();
}

}  // namespace
}  // namespace glreel::capture

// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*,*-identifier-naming)
GLREEL_EXPORT const char* __asan_default_options() { return glreel::spool::asan_options; }
