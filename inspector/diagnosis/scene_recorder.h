// Gathers a scene from a walk through a frame.
#pragma once

#include "inspector/analysis/what_if/what_if_replay.h"
#include "inspector/diagnosis/scene.h"

namespace glreel::diagnosis {

/// For a walker that logs state, and is at the start of the frame.
Scene record_scene(Walker& walker);
/// As the changes make it. Its draws are those that are really made, in that order.
Scene record_scene(WhatIfReplay& replay);

}  // namespace glreel::diagnosis
