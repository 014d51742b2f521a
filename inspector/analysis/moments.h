// Which target a moment of a frame belongs to.
#pragma once

#include "inspector/analysis/frame_facts.h"
#include "inspector/analysis/outline.h"

namespace glreel::analysis {

const Pass& pass_at(const FrameFacts& facts, const Moment& moment);
Moment moment_after_other(const FrameFacts& facts, std::size_t other);
/// The latest at which that target was painted on, up to `limit`. Nothing if it has not been.
std::optional<Moment> latest_on(const FrameFacts& facts, const TargetName& target, const Moment& limit);

}  // namespace glreel::analysis
