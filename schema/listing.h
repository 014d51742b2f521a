// Prints a trace's calls with their numbers, as text or as one JSON object.
#pragma once

#include <cstdio>

#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel {

struct ListingStyle {
  bool is_json = false;
  bool has_sources = false;
};

/// At damage the output is closed properly before Damage is thrown. Stops early if `out` fails.
void print_listing(std::FILE* out, const Trace& trace, std::optional<FrameRange> frames, ListingStyle style);

}  // namespace glreel
