#include "inspector/analysis/outline.h"

#include <fmt/format.h>

#include "inspector/analysis/walker.h"

namespace glreel::analysis {

Position FrameOutline::at_index(std::uint64_t index) const {
  if (index >= steps()) return std::nullopt;
  const auto draw = static_cast<std::size_t>(std::ranges::upper_bound(starts, index) - starts.begin() - 1);
  return Step{draw, index - starts[draw]};
}

Position FrameOutline::step_draw(Position from, Heading heading) const {
  const std::size_t draw =
      ((from ? from->draw : draws()) + (heading == Heading::forward ? 1 : draws())) % (draws() + 1);
  return draw < draws() ? Position(end_of(draw)) : std::nullopt;
}

Position FrameOutline::step_primitive(Position from, Heading heading) const {
  return at_index((index_of(from) + (heading == Heading::forward ? 1 : steps())) % (steps() + 1));
}

Step FrameOutline::checked_step(std::size_t draw, std::optional<std::uint64_t> primitive) const {
  check_draw(frame, draw, draws());
  const Step last = end_of(draw);
  if (primitive > last.primitive) {
    throw Error(fmt::format("draw {} has no primitive {}; choose one from 0 to {}", draw, *primitive, last.primitive));
  }
  return {draw, primitive.value_or(last.primitive)};
}

}  // namespace glreel::analysis
