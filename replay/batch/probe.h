// Finds out by drawing in which aspects a driver's array draws have exactly the pixels of its glBegin blocks.
//
// A driver may gather the vertices of blocks in a buffer, and draw them when state changes or the buffer is full. A
// batched block takes no room there, so it moves the cuts in all later blocks too, batched or not. Where a cut can be
// seen, no aspect is exact.
#pragma once

#include "replay/batch/batches.h"
#include "replay/player.h"

namespace glreel::replay {

/// Draws test scenes on a target of floats, in a context of its own. That is a cut itself, so it is done before the
/// trace is played. The index tells which state the trace never sets.
Aspects probe_exact_aspects(Platform& platform, const fb::IndexT& index);

}  // namespace glreel::replay
