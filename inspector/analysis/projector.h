// The pictures that a trace presents, for thumbnails and for playing it.
#pragma once

#include "inspector/analysis/course.h"
#include "replay/playback.h"

namespace glreel::analysis {

class Projector {
 public:
  Projector(const Trace& trace, replay::Platform& platform) : seeker_(trace, platform, [](const std::string&) {}) {}

  /// `then` says how many of the next frames are likely to be asked for too.
  replay::Picture picture_of(std::uint64_t frame, std::uint64_t then, bool with_depth);

 private:
  replay::Seeker seeker_;
  Course course_;
};

/// No higher and no wider than that, by the mean of whole squares of pixels.
driver::ColorImage shrunk(const driver::ColorImage& picture, int most_width, int most_height);
/// How many calls each frame has, from `first` on, for at least one frame and about `enough_calls`.
std::vector<std::uint32_t> count_calls(const Trace& trace, std::uint64_t first, std::uint64_t enough_calls);

}  // namespace glreel::analysis
