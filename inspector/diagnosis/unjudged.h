// What the rules cannot see of a frame. A rule that is silent about such a draw has not checked it.
#pragma once

#include "inspector/diagnosis/suspicion.h"

namespace glreel::diagnosis {

/// One entry for each reason.
std::vector<Unjudged> find_unjudged(const Case& known);
/// Adds those of a later frame.
void merge_unjudged(std::vector<Unjudged>& all, std::vector<Unjudged> later);

}  // namespace glreel::diagnosis
