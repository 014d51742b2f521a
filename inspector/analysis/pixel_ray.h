// The fragments of a pixel's history as surfaces along its ray, and why the one that is seen has won.
#pragma once

#include "inspector/analysis/pixel_history.h"

namespace glreel::analysis {

struct PixelRay {
  struct Hit {
    std::optional<double> distance;  // as stored, if the ray has no scale
    std::optional<double> steps;     // of the buffer, behind the surface that is seen
  };
  enum class Reason : std::uint8_t {
    nothing_drawn,
    all_stopped,    // the rival is the nearest of them
    nearest,        // no rival
    rounding,       // the rival is within a few steps
    rival_stopped,  // it is nearer, but did not pass
    untested,       // the winner was drawn over the nearer rival without a test
    unwritten,      // the rival left no depth
    other_function,
  };

  std::optional<DepthScale> scale;  // of the scene; fragments under another projection have no hit
  std::vector<Hit> hits;            // for each event
  /// These two are positions among the events. What is seen is the last fragment that passed.
  std::optional<std::size_t> seen, rival;
  std::optional<double> gap;  // that a step spans there
  Reason reason = Reason::nothing_drawn;
};

PixelRay trace_ray(const PixelHistory& history);

}  // namespace glreel::analysis
