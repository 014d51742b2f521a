// Compares what replay gets from the driver with what the program got.
#pragma once

#include <optional>
#include <string>

#include "driver/digests.h"

namespace glreel::replay {

struct Tally {
  std::uint64_t read_backs = 0;
  std::uint64_t errors = 0;  // results of glGetError
  std::uint64_t frames = 0;
  std::uint64_t differences = 0;
  /// Read-backs of which GL left some bytes as they were, as it does outside the framebuffer or when a call fails,
  /// and errors of calls that replay had to leave out.
  std::uint64_t incomparable = 0;
};

/// While it is off, its checks do nothing.
class Verifier {
 public:
  void switch_on() { is_on_ = true; }
  [[nodiscard]] bool is_on() const { return is_on_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// How the latest check that failed did.
  [[nodiscard]] const std::string& difference() const { return difference_; }

  void check_error(const driver::Features& features, GLenum recorded);
  /// The result of glRenderMode.
  void check_count(GLint recorded, GLint replayed);
  void check_read_back(driver::Digest recorded, driver::Digest replayed);
  void check_frame(driver::Digest recorded, driver::Digest replayed);
  /// Replay does not make a call whose pointer led nowhere, so the error that it raised is missing.
  void note_call_left_out() { may_lack_error_ = true; }
  void note_incomparable() { ++tally_.incomparable; }

 private:
  void differ(std::string how);

  bool is_on_ = false;
  bool may_lack_error_ = false;
  Tally tally_;
  std::string difference_;
};

}  // namespace glreel::replay
