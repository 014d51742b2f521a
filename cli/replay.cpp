#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "replay/snapshot_folder.h"

namespace glreel::cli {

namespace {

using Json = nlohmann::ordered_json;

void print_json(const replay::Played& played, const std::vector<std::string>& warnings, bool verifies) {
  Json report = {
      {"frames", played.frames}, {"calls", played.calls}, {"seconds", played.seconds}, {"warnings", warnings}};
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
  fmt::print("{}\n", report.dump(2));
}

void print_text(const replay::Played& played, bool verifies) {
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

}  // namespace

int run(const ReplayOptions& options) {
  const Trace trace(options.file);
  replay::Playback playback{
      choose_frames(options.frames, trace), options.loops, {}, options.has_depth, options.verifies};
  std::vector<std::string> warnings;
  const auto warn = [&warnings](const std::string& reason) {
    tell(warnings.emplace_back("pictures may differ: " + reason));
  };
  std::optional<replay::SnapshotFolder> snapshots;
  bool lacks_depth = false;
  if (!options.snapshots.empty()) {
    snapshots.emplace(options.snapshots);
    playback.on_picture = [&](replay::Picture picture) {
      lacks_depth |= options.has_depth && picture.depth.empty();
      snapshots->add(std::move(picture));
    };
  }
  auto platform =
      options.is_headless ? nullptr : replay::open_window_platform("glreel: " + escaped(trace.header().program));
  if (!platform) platform = replay::open_headless_platform();
  const replay::Played played = replay::play(trace, *platform, playback, warn);
  if (snapshots) snapshots->finish();
  if (lacks_depth) tell("some frames have no depth snapshot, since their window has no depth buffer that can be read");
  options.is_json ? print_json(played, warnings, options.verifies) : print_text(played, options.verifies);
  return played.first_difference ? exit_status::differs : exit_status::done;
}

}  // namespace glreel::cli
