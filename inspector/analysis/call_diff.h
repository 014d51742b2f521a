// Compares the calls of two traces, without a driver.
#pragma once

#include "schema/trace.h"

namespace glreel::analysis {

struct CallDifference {
  std::uint64_t frame = 0;
  std::array<std::uint64_t, 2> calls{};
};

/// The first calls that are not the same but for addresses and the names of objects. Questions, markers and fences
/// do not count. Only the frames that both have are compared.
std::optional<CallDifference> first_call_difference(const Trace& first, const Trace& second);

}  // namespace glreel::analysis
