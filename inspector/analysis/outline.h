// The draws of a frame, and positions among them.
#pragma once

#include <optional>
#include <vector>

#include "inspector/analysis/draw.h"

namespace glreel::analysis {

/// Just after a primitive. A draw without primitives has the one step 0.
struct Step {
  std::size_t draw = 0;
  std::uint64_t primitive = 0;

  bool operator==(const Step&) const = default;
};

/// No step stands for the frame as it is presented, which comes after the last step and before the first.
using Position = std::optional<Step>;

enum class Heading : bool { back, forward };

struct FrameOutline {
  std::uint64_t frame = 0;
  std::vector<DrawSummary> draws;

  [[nodiscard]] Step end_of(std::size_t draw) const {
    return {draw, std::max<std::uint64_t>(draws.at(draw).primitives, 1) - 1};
  }
  /// To the end of the neighbouring draw.
  [[nodiscard]] Position step_draw(Position from, Heading heading) const;
  [[nodiscard]] Position step_primitive(Position from, Heading heading) const;
  /// Without a primitive, the draw's last. Throws Error, with the valid range, if there is no such step.
  [[nodiscard]] Step checked_step(std::size_t draw, std::optional<std::uint64_t> primitive) const;
};

}  // namespace glreel::analysis
