#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "replay/snapshot_folder.h"

namespace glreel::cli {
namespace {

struct Options {
  std::string file, frames, snapshots;
  bool is_headless = false;
  bool has_depth = false;
  bool is_json = false;
  std::uint64_t loops = 1;
};

int run_replay(const Options& options) {
  const Trace trace(options.file);
  replay::Playback playback{choose_frames(options.frames, trace), options.loops, {}, options.has_depth};
  std::vector<std::string> warnings;
  const auto warn = [&warnings](const std::string& reason) { tell(warnings.emplace_back("pictures may differ: " + reason)); };
  std::optional<replay::SnapshotFolder> snapshots;
  bool lacks_depth = false;
  if (!options.snapshots.empty()) {
    snapshots.emplace(options.snapshots);
    playback.on_picture = [&](replay::Picture picture) {
      lacks_depth |= options.has_depth && picture.depth.empty();
      snapshots->add(std::move(picture));
    };
  }
  auto platform = options.is_headless ? nullptr : replay::open_window_platform("glreel: " + escaped(trace.header().program));
  if (!platform) platform = replay::open_headless_platform();
  const replay::Played played = replay::play(trace, *platform, playback, warn);
  if (snapshots) snapshots->finish();
  if (lacks_depth) tell("some frames have no depth snapshot, since their window has no depth buffer that can be read");
  if (options.is_json) {
    const nlohmann::ordered_json report = {{"frames", played.frames}, {"calls", played.calls}, {"seconds", played.seconds}, {"warnings", warnings}};
    fmt::print("{}\n", report.dump(2));
  } else {
    fmt::print("replayed {} and {} in {:.3f} s ({:.0f} frames a second)\n", counted(played.frames, "frame"),
               counted(played.calls, "call"), played.seconds, static_cast<double>(played.frames) / played.seconds);
  }
  return exit_status::done;
}

}  // namespace

void add_replay(CLI::App& app, Action& action) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("replay", "Run a trace at full speed");
  command.add_option("FILE", options->file, "The trace")->type_name("")->required();
  command.add_flag("--headless", options->is_headless, "Use no window, even if there is a display");
  command.add_option("--frames", options->frames, "Time, save and repeat only these frames")->type_name("A[-B]");
  auto* snapshots = command.add_option("--snapshots", options->snapshots, "Save each frame as DIR/NNNNNN.png")->type_name("DIR");
  command.add_flag("--depth", options->has_depth, "Also save its depth buffer, as DIR/NNNNNN.depth.png")->needs(snapshots);
  command.add_option("--loop", options->loops, "Play the frames N times")->type_name("N")
      ->check(CLI::Range(1, INT_MAX).description(""));
  command.add_flag("--json", options->is_json, "Print one JSON object");
  command.footer("Example:\n  glreel replay gears.reel --frames 10-19 --snapshots pictures");
  command.callback([&action, options] { action = [options] { return run_replay(*options); }; });
}

}  // namespace glreel::cli
