// Finds out by drawing in which aspects a driver's array draws have exactly the pixels of its glBegin blocks.
#pragma once

#include "replay/batch/batches.h"
#include "replay/player.h"

namespace glreel::replay {

/// Draws test scenes both ways, on a target of floats in a new context like the current one.
Aspects probe_exact_aspects(Player& player);

}  // namespace glreel::replay
