#include "replay/profile/profile.h"

namespace glreel::replay {
namespace {

constexpr std::size_t ranked_draws = 10;
/// About 120 MB of JSON, which a browser still opens.
constexpr std::uint64_t most_written_draws = 500'000;

void rank(std::vector<TimedDraw>& ranking, const TimedDraw& draw, Interval TimedDraw::*time) {
  const auto cost = [time](const TimedDraw& ranked) { return (ranked.*time).length; };
  ranking.insert(std::ranges::upper_bound(ranking, cost(draw), std::greater(), cost), draw);
  if (ranking.size() > ranked_draws) ranking.pop_back();
}

}  // namespace

double percentile(std::vector<double> values, unsigned percent) {
  if (values.empty()) return 0;
  const std::size_t rank = std::max<std::size_t>((values.size() * percent + 99) / 100, 1);
  const auto found = values.begin() + static_cast<std::ptrdiff_t>(rank - 1);
  std::ranges::nth_element(values, found);
  return *found;
}

void Profile::add_full_speed_frame(std::uint64_t frame, double seconds) {
  file_.add_frame(Track::frames, frame, {total_seconds_, seconds});
  total_seconds_ += seconds;
  frame_seconds_.push_back(seconds);
  if (seconds <= slowest_seconds_) return;
  slowest_seconds_ = seconds;
  slowest_frame_ = frame;
}

void Profile::add_draw(const TimedDraw& draw) {
  if (++draws_ <= most_written_draws) file_.add_draw(draw);
  rank(by_cpu_, draw, &TimedDraw::cpu);
  rank(by_gpu_, draw, &TimedDraw::gpu);
}

std::uint64_t Profile::written_draws() const { return std::min(draws_, most_written_draws); }

}  // namespace glreel::replay
