// What the generated wrappers use, and what they offer.
#pragma once

#include "capture/preload/answers.h"
#include "capture/preload/hooks.h"
#include "capture/preload/mapping_hooks.h"
#include "capture/preload/payloads.h"
#include "capture/preload/sites.h"
#include "driver/gl_api.h"

namespace glreel::capture {

/// For a GL command, not an event.
void* wrapper_of(Command command);

}  // namespace glreel::capture
