// Runs the rules over frames of a trace, and gathers what they suspect by its cause.
#pragma once

#include "inspector/diagnosis/suspicion.h"

namespace glreel::diagnosis {

/// Is told what is being done now, in a few words.
using Progress = std::function<void(const std::string&)>;

/// What is kept of a scene.
struct ExaminedFrame {
  std::uint64_t number = 0;
  std::vector<Origin> draws;
  TargetName presented;
  driver::ColorImage picture;
  Signs signs;
  std::uint64_t frames_to_reach = 0;  // that each replay of it has to draw first

  /// A fault has to show in so many pixels to be a bug.
  [[nodiscard]] std::uint64_t least_pixels() const { return std::max<std::uint64_t>(20, picture.pixels.size() / 4000); }
};

struct Sighting {
  std::shared_ptr<const ExaminedFrame> frame;
  Suspicion suspicion;
};

/// One cause, in all the frames that show it.
struct Lead {
  Kind kind = Kind::gl_error;
  std::set<std::uint64_t> frames;
  /// A few, in the order in which to try to prove them.
  std::vector<Sighting> sightings;
  bool must_persist = true;
};

struct Examination {
  std::vector<std::uint64_t> frames;
  std::uint64_t draws = 0;
  /// In the order of the kinds, and within one the largest first.
  std::vector<Lead> leads;
  std::vector<Unjudged> unjudged;
  std::exception_ptr damage;  // that ended it early
};

/// Without a range it takes the frames up to the third that draws, and a spread of the rest.
Examination examine(replay::Seeker& seeker, std::optional<FrameRange> chosen, const Progress& progress);

}  // namespace glreel::diagnosis
