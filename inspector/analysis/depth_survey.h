// A depth buffer in distances from the eye.
#pragma once

#include "inspector/analysis/open_frame.h"

namespace glreel::analysis {

struct DepthBin {
  double from = 0;  // distances, or stored values if the scale is not known
  double to = 0;
  std::uint64_t pixels = 0;
};

struct DepthSurvey {
  std::optional<std::size_t> draw;  // after which it was read; nothing for the frame as it is presented
  Pass pass;
  std::optional<DepthScale> scale;
  std::uint64_t cleared_pixels = 0;
  /// Of the other pixels, nearest first. The bins grow with distance if that spans more than a factor of ten.
  std::vector<DepthBin> histogram;
};

std::vector<DepthBin> depth_histogram(const driver::DepthImage& depth, float clear_value, const DepthScale& scale,
                                      std::size_t bins);
/// By default after the last draw that writes depth, and in perspective if any does. Throws Error if there is no such
/// draw or depth buffer.
DepthSurvey survey_depth(OpenFrame& frame, std::optional<std::size_t> draw);

}  // namespace glreel::analysis
