#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "replay/snapshot_folder.h"

namespace glreel::cli {

int run(const ReplayOptions& options) {
  const Trace trace(options.file);
  replay::Playback playback{choose_frames(options.frames, trace), options.loops, {}, options.has_depth};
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
  if (options.is_json) {
    const nlohmann::ordered_json report = {
        {"frames", played.frames}, {"calls", played.calls}, {"seconds", played.seconds}, {"warnings", warnings}};
    fmt::print("{}\n", report.dump(2));
  } else {
    fmt::print("replayed {} and {} in {:.3f} s ({:.0f} frames a second)\n", counted(played.frames, "frame"),
               counted(played.calls, "call"), played.seconds, static_cast<double>(played.frames) / played.seconds);
  }
  return exit_status::done;
}

}  // namespace glreel::cli
