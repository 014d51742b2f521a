// What a target of an open frame comes to under a WhatIf.
#pragma once

#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/view.h"
#include "inspector/analysis/what_if/changed_walk.h"

namespace glreel::analysis {

/// As it is when the frame is done with it.
View try_changes(OpenFrame& frame, const WhatIf& what_if, const Pass& target, WhatIfOutcome& outcome);

}  // namespace glreel::analysis
