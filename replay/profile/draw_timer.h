// Replays frames call by call, and measures what each draw costs the calling thread and the GPU.
#pragma once

#include "replay/platform.h"
#include "replay/stage.h"
#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::replay {

/// In seconds, from the start of the first frame.
struct Interval {
  double start = 0;
  double length = 0;
};

/// A glBegin block, a glRect or glDraw* command, or a glCallList with all that it runs.
struct TimedDraw {
  std::uint64_t frame = 0;
  std::uint64_t call = 0;
  Command command = Command::glBegin;
  Interval cpu, gpu;
};

/// Is told of draws and frames in order, a frame after its draws.
class TimingSink {
 public:
  virtual ~TimingSink() = default;

  virtual void add_draw(const TimedDraw& draw) = 0;
  virtual void add_frame(std::uint64_t frame, Interval cpu) = 0;
};

/// The GPU's time lies between two timestamp queries. Where a context has none, or the GPU is software that works on
/// many draws at once, it is the time that a glFinish after the draw takes. Damage is thrown with its frame.
void time_draws(const Trace& trace, Platform& platform, FrameRange frames, TimingSink& sink);

}  // namespace glreel::replay
