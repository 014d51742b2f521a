// Turns any bytes into well-formed calls with hostile arguments.
#pragma once

#include <span>

#include "tests/support/calls.h"

namespace glreel::test {

/// The first calls make a context current on a small surface.
std::vector<Words> random_calls(std::span<const std::uint8_t> bytes);

}  // namespace glreel::test
