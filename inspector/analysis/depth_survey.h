// A depth buffer in distances from the eye.
#pragma once

#include "inspector/analysis/open_frame.h"

namespace glreel::analysis {

struct DepthSurvey {
  std::optional<std::size_t> draw;  // after which it was read; nothing for the frame as it is presented
  Pass pass;
  std::optional<DepthScale> scale;
  std::optional<std::uint64_t> cleared_pixels;  // nothing if the driver does not hand the buffer over
  std::vector<DepthBin> histogram;              // of the other pixels
};

/// By default after last_scene_draw(). Throws Error if there is no such draw or depth buffer.
DepthSurvey survey_depth(OpenFrame& frame, std::optional<std::size_t> draw);

}  // namespace glreel::analysis
