// Targets, what is laid over them, and the model.
#include "inspector/analysis/moments.h"
#include "inspector/analysis/what_if/trial.h"
#include "inspector/illustration/contours.h"
#include "inspector/illustration/models.h"
#include "inspector/illustration/overlays.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"

namespace glreel::server {

using namespace analysis;

session::TargetView answer(Desk& desk, const session::ViewQuery& query) {
  const std::vector<Pass>& targets = desk.targets();
  session::TargetView shown{.target = query.target.value_or(desk.index_of(pass_at(desk.facts(), query.moment).name))};
  const auto moment = latest_on(desk.facts(), targets.at(shown.target).name, query.moment);
  shown.is_painted_now = moment == query.moment;
  if (moment) shown.view = desk.stepper().view(*moment, query.color_buffer);
  if (!shown.is_painted_now) shown.view.contours.reset();
  return shown;
}

session::Trial answer(Desk& desk, const session::TrialQuery& query) {
  WhatIf what_if{.uniforms = query.changes.uniforms, .shader_sources = query.changes.shader_sources};
  for (const std::string& setting : query.changes.settings) what_if.set(setting);
  WhatIfOutcome outcome;
  session::Trial trial{.original = desk.finished(query.target)};
  trial.changed = try_changes(desk.stepper(), what_if, desk.targets().at(query.target), outcome);
  const driver::ColorImage& changed = trial.changed.color;
  trial.differences = {changed.width, changed.height};
  if (changed.pixels.size() == trial.original.color.pixels.size()) {
    std::ranges::transform(changed.pixels, trial.original.color.pixels, trial.differences.pixels.begin(),
                           [](driver::Rgba one, driver::Rgba other) {
                             return one[0] != other[0] || one[1] != other[1] || one[2] != other[2];
                           });
  }
  const auto count = std::ranges::count(trial.differences.pixels, 1);
  trial.remark = count == 0 ? "No pixel changes."
                            : fmt::format("{} {}.", counted(count, "pixel"), count == 1 ? "changes" : "change");
  if (outcome.wants_projection && !outcome.has_changed_projection)
    trial.remark += " No projection was found whose planes could be moved.";
  trial.shader_errors = std::move(outcome.shader_errors);
  return trial;
}

illustration::Overlay answer(Desk& desk, const session::OverlayQuery& query) {
  if (query.kind != illustration::OverlayKind::depth_test)
    return make_overlay(query.kind, desk.subject(query.target), query.position);
  if (!query.position || pass_at(desk.facts(), {query.position}).name != desk.targets().at(query.target).name)
    throw Error("Choose a draw on this target, to see where it passes the depth test.");
  const auto coverage = [&](Test first_off) {
    return desk.stepper().coverage(query.position->draw, std::nullopt, first_off);
  };
  return illustration::depth_test_overlay(coverage(Test::depth), coverage(Test::none));
}

illustration::Model answer(Desk& desk, const session::ModelQuery& query) {
  const illustration::Subject subject = desk.subject(query.target);
  const driver::ColorImage& picture = desk.finished(query.target).color;
  if (query.space != illustration::Space::object) return model_of_frame(subject, picture, query.space);
  return model_of_draw(subject, picture, query.draw, desk.mesh(query.draw));
}

session::Silhouette answer(Desk& desk, const session::SilhouetteQuery<true>& query) {
  return {illustration::edges_of(desk.stepper().coverage(query.step.draw, query.step.primitive, Test::cull))};
}

session::Silhouette answer(Desk& desk, const session::SilhouetteQuery<false>& query) {
  // To draw it without its tests can make the driver compile shaders, for longer than a step takes.
  const Positions& positions = desk.stepper().positions(query.step.draw);
  if (positions.source != PositionSource::unknown)
    return {illustration::edges_of(illustration::area_of(positions, pass_at(desk.facts(), {query.step}).target))};
  return {illustration::edges_of(desk.stepper().coverage(query.step.draw, std::nullopt, Test::cull))};
}

}  // namespace glreel::server
