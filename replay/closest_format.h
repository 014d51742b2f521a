// Chooses among a driver's configs. GLX and EGL treat what is asked for as a minimum, which would give a depth buffer
// to a program that had none, and so hide its bug.
#pragma once

#include <climits>
#include <cstdlib>
#include <span>

#include "schema/trace_generated.h"

namespace glreel::replay {

inline int distance(const fb::FormatT& wanted, const fb::FormatT& offered) {
  const auto bits = [](int want, int have) { return std::abs(want - have) + ((want == 0) != (have == 0) ? 100 : 0); };
  return 8 * (bits(wanted.depth, offered.depth) + bits(wanted.red, offered.red) + bits(wanted.green, offered.green) +
              bits(wanted.blue, offered.blue) + bits(wanted.double_buffered, offered.double_buffered)) +
         4 * (bits(wanted.stencil, offered.stencil) + bits(wanted.samples, offered.samples)) +
         2 * (bits(wanted.alpha, offered.alpha) + bits(wanted.accumulation, offered.accumulation)) +
         bits(wanted.srgb, offered.srgb);
}

/// Null if there are no configs.
template <typename Config, typename FormatOf>
Config closest_config(const fb::FormatT& wanted, std::span<const Config> configs, FormatOf format_of) {
  Config best = nullptr;
  int least = INT_MAX;
  for (const Config config : configs) {
    if (const int off = distance(wanted, format_of(config)); off < least) {
      least = off;
      best = config;
    }
    if (least == 0) break;
  }
  return best;
}

}  // namespace glreel::replay
