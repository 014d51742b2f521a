// Which versions replay asks the driver for. Mesa gives its highest whatever is asked, and NVIDIA exactly that.
#pragma once

#include <vector>

#include "schema/trace_generated.h"

namespace glreel::replay {

enum class ContextChoice : bool {
  as_recorded,
  /// For the analysis, which uses features that the program does not.
  best,
};

/// As 32 for 3.2, in the order in which to try them. The last is the one that the program asked for. `given` is the one
/// that it got, and may have relied on, or 0.
std::vector<int> versions_to_try(const fb::ContextT& recorded, int given, ContextChoice choice);

}  // namespace glreel::replay
