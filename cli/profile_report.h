// What `replay --profile` prints.
#pragma once

#include "replay/profile/profile.h"
#include "schema/json.h"

namespace glreel::cli {

Json profile_as_json(const replay::Profile& profile, const Trace& trace);
void print_profile(const replay::Profile& profile, const Trace& trace);

}  // namespace glreel::cli
