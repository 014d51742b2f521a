#include "inspector/analysis/depth_survey.h"

#include <fmt/format.h>

#include "inspector/analysis/view.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

std::optional<std::size_t> last_scene_draw(const FrameFacts& facts) {
  std::optional<std::size_t> chosen;
  int best = 0;
  for (std::size_t index = 0; index < facts.draws.size(); ++index) {
    const DrawFacts& draw = facts.draws[index];
    if (!draw.writes_depth || facts.passes[draw.pass].target.depth_bits == 0) continue;
    const int rank = draw.depth_scale && draw.depth_scale->is_perspective ? 2 : 1;
    if (rank >= best) chosen = index;
    best = std::max(best, rank);
  }
  return chosen;
}

}  // namespace

std::vector<DepthBin> depth_histogram(const driver::DepthImage& depth, float clear_value, const DepthScale& scale,
                                      std::size_t bins) {
  const auto range = drawn_range(depth, clear_value, scale);
  if (!range) return {};
  const double nearest = scale.distance(range->nearest);
  const double farthest = std::min(scale.distance(range->farthest), 1e30);
  const bool grows = nearest > 0 && farthest > 10 * nearest;
  if (!(farthest > nearest)) bins = 1;
  const auto edge = [&](std::size_t index) {
    const double along = static_cast<double>(index) / static_cast<double>(bins);
    return grows ? nearest * std::pow(farthest / nearest, along) : std::lerp(nearest, farthest, along);
  };
  std::vector<DepthBin> histogram;
  for (std::size_t index = 0; index < bins; ++index) histogram.push_back({edge(index), edge(index + 1)});
  for (const float stored : depth.pixels) {
    if (stored != clear_value)
      ++std::ranges::lower_bound(histogram.begin(), histogram.end() - 1, scale.distance(stored), {}, &DepthBin::to)
            ->pixels;
  }
  return histogram;
}

DepthSurvey survey_depth(OpenFrame& frame, std::optional<std::size_t> draw) {
  constexpr std::size_t bins = 12;
  const FrameFacts& facts = frame.facts();
  if (draw) check_draw(facts.frame, *draw, facts.draws.size());
  DepthSurvey survey{draw ? draw : last_scene_draw(facts)};
  survey.pass = survey.draw ? facts.passes[facts.draws[*survey.draw].pass] : facts.presented;
  if (survey.pass.target.depth_bits == 0)
    throw Error(
        fmt::format("what frame {} draws on there has no depth buffer; to try one: glreel replay --set depth-bits=24",
                    facts.frame));
  const auto view_after_draw = [&](Walker& walker) {
    walker.walk_to(*survey.draw);
    walker.advance();
    return read_view(walker, replay::current_target(walker.player().stage()));
  };
  const View view = survey.draw ? frame.walk(view_after_draw) : View{.depth = frame.presented().depth};
  if (survey.draw) survey.scale = facts.depth_scale_on(survey.pass.name, *survey.draw + 1);
  survey.cleared_pixels = std::ranges::count(view.depth.pixels, view.depth_clear_value);
  survey.histogram = depth_histogram(view.depth, view.depth_clear_value, survey.scale.value_or(DepthScale{}), bins);
  return survey;
}

}  // namespace glreel::analysis
