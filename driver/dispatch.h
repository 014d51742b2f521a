// The table through which the recorder and the replayer call the driver. Entries are found on first use.
#pragma once

#include <array>
#include <atomic>

#include "schema/command.h"

namespace glreel::driver {

/// Returns null for a function that the driver lacks. Calls of such a function do nothing and return 0.
using Resolver = void* (*)(const char* name);

/// Also forgets what an earlier resolver found.
void set_resolver(Resolver resolver);
void* resolve(Command command);

extern std::array<std::atomic<void*>, command_count> entry_points;

inline void* entry_point(Command command) {
  void* known = entry_points[number(command)].load(std::memory_order_relaxed);
  return known ? known : resolve(command);
}

}  // namespace glreel::driver
