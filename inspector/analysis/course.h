// A replay that has been brought to a frame, and is right for some after it too.
#pragma once

#include "inspector/analysis/walker.h"

namespace glreel::analysis {

struct Course {
  /// Nothing is current afterwards.
  static Course set_out(replay::Seeker& seeker, FrameRange wanted, Logging logging);

  /// Whether playing on to that frame is right, and likely to be faster than to set out anew.
  [[nodiscard]] bool leads_to(std::uint64_t frame) const;

  std::unique_ptr<Walker> walker;
  std::uint64_t last_frame = 0;
  bool had_shortcut = false;
  bool stands_alone = false;  // nothing that earlier frames painted was needed
};

}  // namespace glreel::analysis
