// Pictures to lay over a target's own.
#pragma once

#include "inspector/analysis/coverage.h"
#include "inspector/illustration/figures.h"
#include "inspector/illustration/subject.h"

namespace glreel::illustration {

/// Of the frame up to that position, by arithmetic. Not for OverlayKind::depth_test.
Overlay make_overlay(OverlayKind kind, const Subject& subject, analysis::Position position);
/// From the pixels of a draw that reach the depth test, and those that pass it.
Overlay depth_test_overlay(const analysis::Mask& tested, const analysis::Mask& passed);

}  // namespace glreel::illustration
