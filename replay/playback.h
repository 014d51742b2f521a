// Runs a trace from its start at full speed.
#pragma once

#include "replay/seek/seeker.h"
#include "replay/verifier.h"
#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::replay {

struct Picture {
  std::uint64_t frame = 0;
  driver::ColorImage color;
  driver::DepthImage depth;
  driver::Image<std::uint8_t> stencil;
};

/// Where glBegin blocks are turned into array draws.
enum class Batching : std::uint8_t {
  never,
  where_exact,  // on the driver in use
  always,       // even if the driver then rounds differently
};

struct Playback {
  /// Of earlier frames, what these build on is run.
  std::optional<FrameRange> frames;
  /// How often the frames, or else the whole trace, are played.
  std::uint64_t loops = 1;
  /// If set, is handed each of the frames as it is presented for the first time.
  std::function<void(Picture)> on_picture;
  bool reads_depth = false;  // and stencil
  /// From the start of the trace.
  bool verifies = false;
  /// If set, makes the replay in the place of a plain one. It has to stand at the start of those frames.
  std::function<std::unique_ptr<Replay>(Seeker&, FrameRange)> reach;
  /// A replay that `reach` makes never batches.
  Batching batching = Batching::where_exact;
  /// With fewer, over all loops, batching cannot win back the time that it takes to find out where it is exact.
  std::uint64_t least_calls_to_probe = 200'000;
  /// If set, is told each of the frames and how long it took, in every loop.
  std::function<void(std::uint64_t frame, double seconds)> on_frame;
};

struct Difference {
  std::uint64_t call = 0;
  std::uint64_t frame = 0;
  std::string printed_call;
  std::string how;
};

struct Played {
  std::uint64_t frames = 0;
  std::uint64_t calls = 0;
  std::uint64_t batched_calls = 0;  // of those
  double seconds = 0;
  double seek_seconds = 0;
  std::uint64_t earlier_frames_drawn = 0;
  Tally verified;
  std::optional<Difference> first_difference;
};

/// What the call, which ends a frame and is yet to be executed, presents.
Picture read_picture(Stage& stage, Call presenting, bool with_depth);

/// Damage is thrown with the frame in its message.
Played play(const Trace& trace, Platform& platform, const Playback& playback, const Notify& notify);

}  // namespace glreel::replay
