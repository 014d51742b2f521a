#include "driver/dispatch.h"

#include <cstdint>

namespace glreel::driver {
namespace {

constinit Resolver current_resolver = nullptr;

std::intptr_t do_nothing() { return 0; }

}  // namespace

constinit std::array<std::atomic<void*>, command_count> entry_points{};

void set_resolver(Resolver resolver) {
  if (current_resolver) std::ranges::fill(entry_points, nullptr);
  current_resolver = resolver;
}

void* resolve(Command command) {
  void* found = current_resolver ? current_resolver(name_of(command)) : nullptr;
  // Not remembered: the library that has it may be loaded later.
  if (!found) return reinterpret_cast<void*>(&do_nothing);
  entry_points[number(command)].store(found, std::memory_order_relaxed);
  return found;
}

}  // namespace glreel::driver
