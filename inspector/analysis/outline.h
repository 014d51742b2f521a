// The steps of a frame, and moving among them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace glreel::analysis {

/// Just after a primitive. A draw without primitives has the one step 0.
struct Step {
  std::size_t draw = 0;
  std::uint64_t primitive = 0;

  bool operator==(const Step&) const = default;
};

/// No step stands for the frame as it is presented, which comes after the last step and before the first.
using Position = std::optional<Step>;

/// A position, or the time just after a clear, blit or the like.
struct Moment {
  Position position;
  std::optional<std::size_t> other;  // among the facts of the frame; the position is then that of the draw before

  bool operator==(const Moment&) const = default;
};

enum class Heading : bool { back, forward };

struct FrameOutline {
  std::uint64_t frame = 0;
  /// For each draw, and for the end, how many steps come before it.
  std::vector<std::uint64_t> starts = {0};

  void add_draw(std::uint64_t primitives) { starts.push_back(starts.back() + std::max<std::uint64_t>(primitives, 1)); }
  [[nodiscard]] std::size_t draws() const { return starts.size() - 1; }
  [[nodiscard]] std::uint64_t steps() const { return starts.back(); }
  /// From 0 for the first step to steps() for the frame as it is presented.
  [[nodiscard]] std::uint64_t index_of(Position position) const {
    return position ? starts.at(position->draw) + position->primitive : steps();
  }
  [[nodiscard]] Position at_index(std::uint64_t index) const;
  [[nodiscard]] Step end_of(std::size_t draw) const { return {draw, starts.at(draw + 1) - starts[draw] - 1}; }
  /// To the end of the neighbouring draw.
  [[nodiscard]] Position step_draw(Position from, Heading heading) const;
  [[nodiscard]] Position step_primitive(Position from, Heading heading) const;
  /// Without a primitive, the draw's last. Throws Error, with the valid range, if there is no such step.
  [[nodiscard]] Step checked_step(std::size_t draw, std::optional<std::uint64_t> primitive) const;
};

}  // namespace glreel::analysis
