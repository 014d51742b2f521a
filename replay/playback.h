// Runs a trace from its start at full speed.
#pragma once

#include "replay/readback.h"
#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::replay {

struct Picture {
  std::uint64_t frame = 0;
  ColorImage color;
  DepthImage depth;
};

struct Playback {
  /// Earlier frames run too, since these build on them.
  std::optional<FrameRange> frames;
  /// How often the frames, or else the whole trace, are played.
  std::uint64_t loops = 1;
  /// If set, is handed each of the frames as it is presented for the first time.
  std::function<void(Picture)> on_picture;
  bool reads_depth = false;
};

struct Played {
  std::uint64_t frames = 0;
  std::uint64_t calls = 0;
  double seconds = 0;
};

/// Damage is thrown with the frame in its message.
Played play(const Trace& trace, Platform& platform, const Playback& playback, const Notify& notify);

}  // namespace glreel::replay
