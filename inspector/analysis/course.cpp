#include "inspector/analysis/course.h"

namespace glreel::analysis {
namespace {

/// To make a replay right for more would take longer, and to play through more costs more than to seek.
constexpr std::uint64_t frames_ahead = 16;

}  // namespace

Course Course::set_out(replay::Seeker& seeker, FrameRange wanted, Logging logging) {
  const std::uint64_t frame = wanted.first;
  const std::uint64_t last = std::min(wanted.last + frames_ahead, seeker.trace().index().frames) - 1;
  auto walker = seeker.reach<Walker>({frame, last}, logging);
  walker->player().stage().release();
  const replay::Route& route = seeker.route();
  return {std::move(walker), route.objects ? last : ~std::uint64_t{0},
          frame < frames_ahead || route.drawn_count() < frame / 2, frame > 0 && route.drawn_count() == 0};
}

bool Course::leads_to(std::uint64_t frame) const {
  return walker && frame >= walker->frame() && frame <= last_frame &&
         (frame <= walker->frame() + frames_ahead || !had_shortcut);
}

}  // namespace glreel::analysis
