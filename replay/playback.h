// Runs a trace from its start at full speed.
#pragma once

#include "replay/stage.h"
#include "replay/verifier.h"
#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::replay {

struct Picture {
  std::uint64_t frame = 0;
  driver::ColorImage color;
  driver::DepthImage depth;
};

struct Playback {
  /// Earlier frames run too, since these build on them.
  std::optional<FrameRange> frames;
  /// How often the frames, or else the whole trace, are played.
  std::uint64_t loops = 1;
  /// If set, is handed each of the frames as it is presented for the first time.
  std::function<void(Picture)> on_picture;
  bool reads_depth = false;
  /// From the start of the trace.
  bool verifies = false;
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
  Tally verified;
  std::optional<Difference> first_difference;
};

/// Damage is thrown with the frame in its message.
Played play(const Trace& trace, Platform& platform, const Playback& playback, const Notify& notify);

}  // namespace glreel::replay
