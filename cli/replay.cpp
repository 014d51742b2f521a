#include <fmt/format.h>

#include "cli/profile_report.h"
#include "cli/reporting.h"
#include "inspector/analysis/what_if/what_if_replay.h"
#include "replay/snapshot_folder.h"

namespace glreel::cli {

namespace {

Json report_as_json(const replay::Played& played, const std::vector<std::string>& warnings, bool verifies) {
  Json report = {{"frames", played.frames},
                 {"calls", played.calls},
                 {"batched_calls", played.batched_calls},
                 {"seconds", played.seconds},
                 {"seek_seconds", played.seek_seconds},
                 {"earlier_frames_drawn", played.earlier_frames_drawn},
                 {"warnings", warnings}};
  if (verifies) {
    const replay::Tally& tally = played.verified;
    const auto& first = played.first_difference;
    report["verified"] = {
        {"read_backs", tally.read_backs},
        {"errors", tally.errors},
        {"frames", tally.frames},
        {"incomparable", tally.incomparable},
        {"differences", tally.differences},
        {"first_difference",
         first
             ? Json{{"call", first->call}, {"frame", first->frame}, {"text", first->printed_call}, {"how", first->how}}
             : Json()}};
  }
  return report;
}

void print_as_text(const replay::Played& played, bool verifies) {
  fmt::print("replayed {} and {} in {:.3f} s ({:.0f} frames a second)\n", counted(played.frames, "frame"),
             counted(played.calls, "call"), played.seconds, static_cast<double>(played.frames) / played.seconds);
  if (!verifies) return;
  const replay::Tally& tally = played.verified;
  fmt::print("checked {}, {} and {}: {}\n", counted(tally.read_backs, "read-back"),
             counted(tally.errors, "glGetError result"), counted(tally.frames, "frame checksum"),
             counted(tally.differences, "difference"));
  if (tally.incomparable > 0)
    fmt::print("left out {} that cannot be compared\n", counted(tally.incomparable, "result"));
  if (tally.read_backs + tally.frames + tally.differences == 0)
    fmt::print("the program read no pixels back; to check its frames, record it with --checksums\n");
  if (const auto& first = played.first_difference) {
    fmt::print("the first is at call {}, in frame {}: {}\non replay {}\n", first->call, first->frame,
               first->printed_call, first->how);
  }
}

analysis::WhatIf read_changes(const ReplayOptions& options, const Trace& trace) {
  analysis::WhatIf what_if;
  for (const std::string& calls : options.skipped) what_if.skipped_calls.add_list(calls, "calls");
  for (const std::string& setting : options.settings) what_if.set(setting);
  if (!what_if.skipped_calls.empty() && what_if.skipped_calls.highest() >= trace.index().calls) {
    throw Error(fmt::format("{} has no call {}; choose from 0 to {}", options.file, what_if.skipped_calls.highest(),
                            trace.index().calls - 1));
  }
  for (const std::uint64_t call : trace.index().unfinished_calls)
    what_if.skipped_calls.add_list(std::to_string(call), "calls");
  return what_if;
}

void tell_unfinished(const Trace& trace) {
  for (const auto& [command, call] : unfinished_calls(trace))
    tell("the program ended inside " + call + (ends_frame(command) ? "" : "; replay leaves that call out"));
}

void print_report(const ReplayOptions& options, const Trace& trace, const replay::Played& played,
                  const std::vector<std::string>& warnings, const std::optional<replay::Profile>& profile) {
  if (options.is_json) {
    Json report = report_as_json(played, warnings, options.verifies);
    if (profile) report["profile"] = profile_as_json(*profile, trace);
    return print_json(report);
  }
  print_as_text(played, options.verifies);
  if (profile) print_profile(*profile, trace);
}

}  // namespace

int run(const ReplayOptions& options) {
  const Trace trace(options.file);
  replay::Playback playback{
      choose_frames(options.frames, trace), options.loops, {}, options.has_depth, options.verifies};
  if (options.is_verbatim) playback.batching = replay::Batching::never;
  if (options.forces_batching) playback.batching = replay::Batching::always;
  const FrameRange frames = playback.frames.value_or(FrameRange{0, ~std::uint64_t{0}});
  const analysis::WhatIf what_if = read_changes(options, trace);
  analysis::WhatIfOutcome outcome;
  if (!options.skipped.empty() || !options.settings.empty()) {
    playback.reach = [&](replay::Seeker& seeker, FrameRange reached) {
      return analysis::reach_with_changes(seeker, reached, {what_if, frames, &outcome});
    };
  }
  tell_unfinished(trace);
  const auto warnings = std::make_shared<Warnings>();
  std::optional<replay::SnapshotFolder> snapshots;
  bool lacks_depth = false;
  if (!options.snapshots.empty()) {
    snapshots.emplace(options.snapshots);
    playback.on_picture = [&](replay::Picture picture) {
      lacks_depth |= options.has_depth && picture.depth.empty();
      snapshots->add(std::move(picture));
    };
  }
  std::optional<replay::Profile> profile;
  if (!options.profile.empty()) {
    profile.emplace(options.profile, trace.header().program);
    playback.on_frame = [&](std::uint64_t frame, double seconds) { profile->add_full_speed_frame(frame, seconds); };
  }
  const auto is_of_egl_pbuffers = [](const fb::IndexT& index) {
    return std::ranges::all_of(index.surfaces,
                               [](const auto& each) { return each->kind != fb::SurfaceKind::window; }) &&
           std::ranges::all_of(index.contexts,
                               [](const auto& each) { return each->window_system == fb::WindowSystem::egl; });
  };
  auto platform =
      options.is_headless || is_of_egl_pbuffers(trace.index())
          ? nullptr
          : replay::open_window_platform("glreel: " + escaped(trace.header().program), trace.index().renderer);
  if (!platform) platform = replay::open_headless_platform(trace.index().renderer);
  replay::Played played;
  try {
    played = replay::play(trace, *platform, playback, warn_once(warnings));
  } catch (const Damage&) {
    // It has the frames before the damage.
    if (profile) profile->finish();
    throw;
  }
  if (snapshots) snapshots->finish();
  if (profile) {
    if (!platform->is_stop_wanted()) replay::time_draws(trace, *platform, frames, *profile);
    profile->finish();
  }
  // To unload the driver takes milliseconds, and the process is about to end.
  std::ignore = platform.release();
  for (const analysis::DrawOverride& change : what_if.overrides) {
    if (!change.draws.empty()) analysis::check_draw(outcome.fullest_frame, change.draws.highest(), outcome.most_draws);
  }
  if (outcome.wants_projection && !outcome.has_changed_projection)
    tell("near, far or stretch changed nothing, since no chosen draw has a projection that could be found");
  if (lacks_depth) tell("some frames have no depth snapshot, since their window has no depth buffer that can be read");
  print_report(options, trace, played, *warnings, profile);
  return played.first_difference ? exit_status::differs : exit_status::done;
}

}  // namespace glreel::cli
