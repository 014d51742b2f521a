// From a trace to its findings: examine, prove, and fold effects under their causes.
#pragma once

#include <functional>

#include "inspector/diagnosis/finding.h"
#include "replay/seek/seeker.h"

namespace glreel::diagnosis {

/// Without a range it examines a spread of frames. `progress` is told what is being done, in a few words.
Diagnosis diagnose(replay::Seeker& seeker, std::optional<FrameRange> chosen,
                   const std::function<void(const std::string&)>& progress);

}  // namespace glreel::diagnosis
