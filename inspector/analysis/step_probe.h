// Looks at a part of the draw that is next, on the real target, which is then put back.
#pragma once

#include "inspector/analysis/coverage.h"
#include "inspector/analysis/positions.h"
#include "inspector/analysis/view.h"

namespace glreel::analysis {

/// Runs `work`, which may paint on the target. Returns whether that is as it was afterwards. Unless `is_trusted`, it is
/// read to see.
bool paint_and_restore(Walker& walker, bool is_trusted, const std::function<void(const driver::Target&)>& work);

/// These leave their mark on the target.
View view_after(Walker& walker, const Draw& draw, std::uint64_t primitive, const driver::Target& target,
                int color_buffer);
Mask coverage_of(Walker& walker, const Draw& draw, const driver::Target& target, Test first_off);

/// As far as the primitive is in front of the eye and inside the viewport, on a target of that height.
Contour contour_of(const Positions& positions, const Positions::Primitive& primitive, int height);
/// In each instance. Nothing if the positions do not tell.
std::optional<std::vector<Contour>> contours_of(const Positions& positions, std::uint64_t primitive, int height);

}  // namespace glreel::analysis
