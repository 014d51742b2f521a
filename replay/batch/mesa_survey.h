// Mesa gathers the vertices of blocks in a buffer, and draws them when state changes or the buffer is full. A batched
// block takes no room there, so it moves the cuts in all later blocks too, batched or not. Pictures depend on the cuts:
//
// - If one vertex between two cuts is clipped, llvmpipe sends all of them down another path. That splits quads along
//   the other diagonal, and culls by another sum. Without a depth buffer it may take two triangles for a rectangle.
// - A cut restarts stipple and primitive numbers, and changes the edges of a line loop or an outlined polygon.
// - An empty strip after a cut takes the next strips with it.
// - Until the next cut a block inherits the vertex format, and a constant is shaded unlike an attribute that varies.
//   glColor3f may also keep the alpha of a glColor4f, and likewise for other attributes.
//
// So on Mesa it is the whole trace that can be batched exactly, or cannot.
#pragma once

#include "schema/trace.h"

namespace glreel::replay {

/// Reads the trace up to the first call that may depend on the cuts. False also if it is too long to be worth reading.
bool is_indifferent_to_cuts(const Trace& trace, std::uint64_t last_frame);

}  // namespace glreel::replay
