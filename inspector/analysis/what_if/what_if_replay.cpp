#include "inspector/analysis/what_if/what_if_replay.h"

#include "inspector/analysis/what_if/depth_bits.h"
#include "schema/call_lookup.h"

namespace glreel::analysis {
namespace {

/// Leaving out draws of the chosen frames only takes away from what they read.
bool skips_only_draws(const Trace& trace, const NumberSet& skipped, std::uint64_t first_frame) {
  constexpr std::uint64_t most_looked_up = 1 << 12;
  if (skipped.empty()) return true;
  if (skipped.highest() - skipped.lowest() > most_looked_up) return false;
  std::set<std::uint64_t> numbers;
  for (std::uint64_t number = skipped.lowest(); number <= skipped.highest(); ++number) {
    if (skipped.contains(number)) numbers.insert(number);
  }
  return std::ranges::all_of(find_calls(trace, numbers), [=](const auto& found) {
    return found.second.frame >= first_frame && family_of(found.second.command) <= Family::draw;
  });
}

}  // namespace

WhatIfReplay::WhatIfReplay(const Trace& trace, replay::Platform& platform, replay::Notify notify,
                           std::uint64_t first_used_frame, const Experiment& experiment)
    : Walker(trace, platform, std::move(notify), first_used_frame),
      walk_(*this, experiment.what_if, *experiment.outcome),
      depth_bits_(experiment.what_if.depth_bits),
      changed_(experiment.changed),
      needs_stencil_(uses(trace.index(), Command::glStencilFunc) ||
                     uses(trace.index(), Command::glStencilFuncSeparate)) {}

void WhatIfReplay::issue(Call call, Origin origin) {
  const bool is_skipped = !is_event(call.command()) && (is_skipping_block_ || walk_.leaves_out(origin));
  if (is_skipped)
    is_skipping_block_ = call.command() == Command::glBegin || (is_skipping_block_ && call.command() != Command::glEnd);
  if (is_skipped || (depth_bits_ && execute_with_depth_bits(player(), call, *depth_bits_, needs_stencil_))) return;
  Walker::issue(call, origin);
}

std::optional<Call> WhatIfReplay::play_frame() {
  if (frame() < changed_.first || frame() > changed_.last) return Walker::play_frame();
  walk_.play_frame();
  return presenting();
}

std::unique_ptr<WhatIfReplay> reach_with_changes(replay::Seeker& seeker, FrameRange reached,
                                                 const Experiment& experiment) {
  const WhatIf& what_if = experiment.what_if;
  if (what_if.clears_depth == false || !skips_only_draws(seeker.trace(), what_if.skipped_calls, reached.first))
    seeker.avoid_shortcuts(reached);
  return seeker.reach<WhatIfReplay>(reached, experiment);
}

}  // namespace glreel::analysis
