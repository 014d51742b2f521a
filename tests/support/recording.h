// What the tests of the recorder share.
#pragma once

#include <gmock/gmock.h>

#include "schema/call_stream.h"
#include "tests/support/scratch.h"

namespace glreel::test {

class Recording : public Scratch {
 protected:
  /// The arguments of the glIndexi and glIndexiv calls with which scenes mark their progress. A pointer that was not
  /// followed gives none.
  [[nodiscard]] std::vector<Word> marks(const std::string& file = "a.reel") const {
    std::vector<Word> values;
    const Trace trace(at(file));
    for (CallStream stream(trace); const auto call = stream.next();) {
      if (call->command() == Command::glIndexi) values.push_back(first_word(*call));
      if (call->command() == Command::glIndexiv && first_word(*call) == sizeof(Word)) values.push_back(call->words[2]);
    }
    return values;
  }

  [[nodiscard]] std::string files() const { return must_run("LC_ALL=C ls | xargs"); }
  /// Starts of commands that record to a.reel.
  static std::string launched() { return "glreel record -o a.reel -- "; }
  static std::string preloaded() { return "env GLREEL_FILE=a.reel " + preloading("lib", "libglreel.so"); }
  /// Headless replay then crashes in the last frame of the scene `fatal_turn`.
  static std::string dying() { return "FAULT=crash FAULTY_ANGLE=77 " + preloading("tests", "libfaulty_driver.so"); }
  /// Runs the rest of the command in a process group of its own.
  static std::string in_group() { return "setsid -w bash -c '\"$@\"; exit $?' - "; }
};

}  // namespace glreel::test
