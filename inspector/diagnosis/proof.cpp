#include "inspector/diagnosis/proof.h"

#include "inspector/analysis/open_frame.h"
#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/scene_recorder.h"

namespace glreel::diagnosis {
namespace {

/// Of 255. A smaller change in colour is not one that anybody came to ask about.
constexpr int least_contrast = 12;

WhatIf remedy_of(const Suspicion& suspicion) {
  WhatIf what_if{.offset_steps = suspicion.offset_steps};
  for (const std::string& setting : suspicion.remedy) what_if.set(setting);
  for (const std::uint64_t call : suspicion.skipped) what_if.skipped_calls.add(call, call);
  return what_if;
}

template <typename Work>
auto with_changes(replay::Seeker& seeker, std::uint64_t frame, const WhatIf& what_if, Work work) {
  WhatIfOutcome outcome;
  const auto replay = reach_with_changes(seeker, {frame, frame}, {what_if, {frame, frame}, &outcome});
  const Turn turn(*replay);
  return work(*replay);
}

struct Trial {
  driver::ColorImage picture;
  Mask changed;
  std::uint64_t pixels = 0;
};

Trial try_out(replay::Seeker& seeker, const Sighting& sighting, const WhatIf& what_if) {
  const ExaminedFrame& frame = *sighting.frame;
  Trial trial{with_changes(seeker, frame.number, what_if,
                           [](WhatIfReplay& replay) { return play_to_picture(replay, false).color; }),
              {frame.picture.width, frame.picture.height}};
  if (trial.picture.pixels.size() != frame.picture.pixels.size()) return trial;
  // Pixels of another target may end up anywhere on the screen.
  const Evidence& evidence = sighting.suspicion.evidence;
  const bool is_confined = evidence.target() == frame.presented;
  for (int y = 0; y < frame.picture.height; ++y) {
    for (int x = 0; x < frame.picture.width; ++x) {
      const auto differs = [&](int channel) {
        return std::abs(frame.picture.at(x, y).at(channel) - trial.picture.at(x, y).at(channel)) >= least_contrast;
      };
      if (!(differs(0) || differs(1) || differs(2)) || (is_confined && !evidence.is_near(x, y))) continue;
      trial.changed.pixels[static_cast<std::size_t>(y) * frame.picture.width + x] = 1;
      ++trial.pixels;
    }
  }
  return trial;
}

/// Inverting shows a black thing on black too, but does nothing to mid grey, to floats, or under GLES.
Trial find_visible(replay::Seeker& seeker, const Sighting& sighting) {
  Trial trial;
  for (const std::string setting : {"invert=on", "draw=off"}) {
    WhatIf what_if;
    what_if.set(setting + at_draws(sighting.suspicion.draws));
    trial = try_out(seeker, sighting, what_if);
    if (trial.pixels >= sighting.frame->least_pixels()) break;
  }
  trial.picture = {};
  return trial;
}

/// If one side wins everywhere, it does so by a rule and not by rounding.
bool is_contested(replay::Seeker& seeker, const Sighting& sighting, const Trial& fixed) {
  WhatIf opposite = remedy_of(sighting.suspicion);
  for (float& part : *opposite.overrides.front().polygon_offset) part = -part;
  return try_out(seeker, sighting, opposite).pixels * 4 >= std::min(fixed.pixels, sighting.frame->least_pixels());
}

}  // namespace

bool is_worth_proving(const Sighting& sighting) {
  const Evidence& evidence = sighting.suspicion.evidence;
  return !evidence.target() || evidence.solid_count() * 3 >= sighting.frame->least_pixels();
}

Finding finding_for(const Suspicion& suspicion) {
  return {.kind = suspicion.kind,
          .is_bug = !suspicion.is_note,
          .blamed = suspicion.blamed,
          .message = suspicion.message,
          .fix = suspicion.fix,
          .pixels = suspicion.pixels};
}

std::optional<Finding> prove(replay::Seeker& seeker, const Sighting& sighting) {
  const Suspicion& suspicion = sighting.suspicion;
  const ExaminedFrame& frame = *sighting.frame;
  const auto named = [&frame](std::optional<std::size_t> draw) {
    return draw && *draw < frame.draws.size() ? std::optional(NamedDraw{*draw, frame.draws[*draw]}) : std::nullopt;
  };
  Finding finding = finding_for(suspicion);
  finding.frame = frame.number;
  finding.draw = named(suspicion.draw);
  finding.other = named(suspicion.other);
  finding.picture = frame.picture;
  if (suspicion.proof == Proof::stated) return finding;

  Trial trial = suspicion.proof == Proof::visibility ? find_visible(seeker, sighting)
                                                     : try_out(seeker, sighting, remedy_of(suspicion));
  if (trial.pixels * 4 < frame.least_pixels()) return std::nullopt;
  finding.is_bug = finding.is_bug && trial.pixels >= frame.least_pixels() &&
                   (suspicion.proof != Proof::contest || is_contested(seeker, sighting, trial));
  finding.pixels = trial.pixels;
  finding.fixed = std::move(trial.picture);
  finding.affected = std::move(trial.changed);
  if (!suspicion.offset_steps.empty()) return finding;
  for (const std::string& setting : suspicion.remedy) finding.replay_options.push_back("--set=" + setting);
  for (const std::uint64_t call : suspicion.skipped) finding.replay_options.push_back(fmt::format("--skip={}", call));
  return finding;
}

Signs signs_after_remedy(replay::Seeker& seeker, const Sighting& sighting) {
  const Scene scene = with_changes(seeker, sighting.frame->number, remedy_of(sighting.suspicion),
                                   [](WhatIfReplay& replay) { return record_scene(replay); });
  return signs_among(suspect(Case(scene)));
}

}  // namespace glreel::diagnosis
