// What the environment says about the recording. It is read when the library is loaded.
#pragma once

#include <string>

namespace glreel::capture {

struct Settings {
  std::string writer, file, replace, report;
  bool has_checksums = false;
};

const Settings& settings();

}  // namespace glreel::capture
