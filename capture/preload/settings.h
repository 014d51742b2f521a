// What the environment says about the recording. It is read when the library is loaded.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace glreel::capture {

enum class Sites : std::uint8_t { none, innermost, stacks };

struct Settings {
  std::string program, writer, file, replace, report;
  bool has_checksums = false;
  Sites sites = Sites::innermost;
  std::optional<std::uint64_t> last_frame;
};

const Settings& settings();

}  // namespace glreel::capture
