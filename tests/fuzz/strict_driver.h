// A fake driver that reads and writes through each pointer as far as a real one would, and aborts where that leaves
// the memory that it was given. It works out those sizes for itself, from the registry and from its own state.
#pragma once

#include "replay/platform.h"

namespace glreel::test {

/// Also makes it the driver that glreel calls, for as long as the platform lives.
std::unique_ptr<replay::Platform> open_strict_platform();

}  // namespace glreel::test
