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
