#include "inspector/analysis/depth_survey.h"

#include <fmt/format.h>

#include "inspector/analysis/view.h"
#include "replay/targets.h"

namespace glreel::analysis {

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
    return read_view(walker.features(), replay::current_target(walker.player().stage()));
  };
  const View view = survey.draw ? frame.walk(view_after_draw) : View{.depth = frame.presented().depth};
  if (survey.draw) survey.scale = facts.depth_scale_on(survey.pass.name, *survey.draw + 1);
  if (view.depth.empty()) return survey;
  survey.cleared_pixels = std::ranges::count(view.depth.pixels, view.depth_clear_value);
  survey.histogram = depth_histogram(view.depth, view.depth_clear_value, survey.scale.value_or(DepthScale{}), bins);
  return survey;
}

}  // namespace glreel::analysis
