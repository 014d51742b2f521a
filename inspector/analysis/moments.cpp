#include "inspector/analysis/moments.h"

namespace glreel::analysis {
namespace {

Position end_of_first(const FrameFacts& facts, std::size_t draws) {
  if (draws == 0) return std::nullopt;
  return Step{draws - 1, std::max<std::uint64_t>(facts.draws[draws - 1].summary.primitives, 1) - 1};
}

}  // namespace

const Pass& pass_at(const FrameFacts& facts, const Moment& moment) {
  if (moment.other) return facts.passes[facts.others.at(*moment.other).pass];
  return moment.position ? facts.passes[facts.draws.at(moment.position->draw).pass] : facts.presented;
}

Moment moment_after_other(const FrameFacts& facts, std::size_t other) {
  return {end_of_first(facts, facts.others.at(other).draws_before), other};
}

std::optional<Moment> latest_on(const FrameFacts& facts, const TargetName& target, const Moment& limit) {
  if (pass_at(facts, limit).name == target) return limit;
  std::size_t draws = limit.position ? limit.position->draw + 1 : (limit.other ? 0 : facts.draws.size());
  std::size_t others = limit.other.value_or(
      std::ranges::lower_bound(facts.others, limit.position ? draws : draws + 1, {}, &OtherPainting::draws_before) -
      facts.others.begin());
  const auto is_on_target = [&](const Painting& painting) { return facts.passes[painting.pass].name == target; };
  while (draws > 0 && !is_on_target(facts.draws[draws - 1])) --draws;
  while (others > 0 && !is_on_target(facts.others[others - 1])) --others;
  if (others > 0 && facts.others[others - 1].draws_before >= draws) return moment_after_other(facts, others - 1);
  return draws > 0 ? std::optional(Moment{end_of_first(facts, draws)}) : std::nullopt;
}

}  // namespace glreel::analysis
