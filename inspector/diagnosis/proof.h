// Replays a frame with a change, to see whether a suspicion shows in the presented picture and whether its fix works.
#pragma once

#include "inspector/diagnosis/examination.h"
#include "inspector/diagnosis/finding.h"

namespace glreel::diagnosis {

/// Whether there is enough of it to be worth a replay.
bool is_worth_proving(const Sighting& sighting);
/// Nothing if it leaves no mark.
std::optional<Finding> prove(replay::Seeker& seeker, const Sighting& sighting);
/// What the rules still see once its remedy is applied.
Signs signs_after_remedy(replay::Seeker& seeker, const Sighting& sighting);
/// One that stands on the suspicion's word alone.
Finding finding_for(const Suspicion& suspicion);

}  // namespace glreel::diagnosis
