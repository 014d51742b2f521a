// Turns glBegin blocks into arrays. It needs no driver and no earlier chunk, so any thread can do it.
#pragma once

#include <functional>
#include <span>

#include "replay/batch/batches.h"

namespace glreel::replay {

/// To set up an array draw takes about as long as this many calls. Shorter runs stay as they are.
inline constexpr std::uint32_t least_run_calls = 200;

/// `calls` are whole calls of known commands, and the runs point into them. `next_calls` gives those of the next chunk,
/// or none; it is asked only if a block is open at the end.
Batches convert_blocks(std::span<const Word> calls, const std::function<std::span<const Word>()>& next_calls);

}  // namespace glreel::replay
