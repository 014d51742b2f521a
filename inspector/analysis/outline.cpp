#include "inspector/analysis/outline.h"

#include <fmt/format.h>

#include "inspector/analysis/walker.h"

namespace glreel::analysis {

Position FrameOutline::step_draw(Position from, Heading heading) const {
  const std::size_t stops = draws.size() + 1;
  const std::size_t draw = ((from ? from->draw : draws.size()) + (heading == Heading::forward ? 1 : stops - 1)) % stops;
  return draw < draws.size() ? Position(end_of(draw)) : std::nullopt;
}

Position FrameOutline::step_primitive(Position from, Heading heading) const {
  if (heading == Heading::back) {
    return from && from->primitive > 0 ? Step{from->draw, from->primitive - 1} : step_draw(from, heading);
  }
  if (from && *from != end_of(from->draw)) return Step{from->draw, from->primitive + 1};
  Position next = step_draw(from, heading);
  if (next) next->primitive = 0;
  return next;
}

Step FrameOutline::checked_step(std::size_t draw, std::optional<std::uint64_t> primitive) const {
  check_draw(frame, draw, draws.size());
  const Step last = end_of(draw);
  if (primitive > last.primitive) {
    throw Error(fmt::format("draw {} has no primitive {}; choose one from 0 to {}", draw, *primitive, last.primitive));
  }
  return {draw, primitive.value_or(last.primitive)};
}

}  // namespace glreel::analysis
