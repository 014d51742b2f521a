// Writes a trace that presents only some frames of another.
#pragma once

#include "replay/seek/seeker.h"

namespace glreel::replay {

/// The new trace is replayed and compared with the old before it takes the place of `output`. Throws Error if no
/// trace can be made that has the same pictures.
void trim(const Trace& trace, FrameRange frames, const std::filesystem::path& output, Platform& platform,
          const Notify& notify);

}  // namespace glreel::replay
