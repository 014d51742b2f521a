// Finds the first frame, draw and state in which two traces differ.
#pragma once

#include "inspector/analysis/call_diff.h"
#include "inspector/analysis/draw_state.h"

namespace glreel::analysis {

/// Each pair is for the first trace and the second.
struct Discrepancy {
  std::string name;
  std::array<Json, 2> values;
  std::array<std::optional<Origin>, 2> setters;
};

struct TraceDifference {
  std::uint64_t frame = 0;
  std::optional<std::size_t> draw;
  std::array<std::optional<Origin>, 2> draw_origins;
  std::vector<Discrepancy> discrepancies;
};

struct Comparison {
  std::optional<CallDifference> first_call;
  /// Nothing if all draws, their state and the pictures are the same, however the calls differ.
  std::optional<TraceDifference> difference;
};

/// The platform is opened only if the calls differ.
Comparison compare_traces(const Trace& first, const Trace& second, const std::function<replay::Platform&()>& platform,
                          const replay::Notify& notify);

}  // namespace glreel::analysis
