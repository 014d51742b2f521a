// Keeps the order between threads where it can matter, and lets them run apart where it cannot.
//
// Contexts of different share groups have no object in common. So each group has a latest run of its own, and a thread
// starts a run only when that is not its own. What the window system does concerns all groups.
#pragma once

#include <atomic>
#include <cstdint>

#include "capture/preload/guards.h"

namespace glreel::capture {

struct Runs {
  std::uint64_t own = 0;
  const std::atomic<std::uint64_t>* latest = nullptr;  // of the thread's share group
};

extern GLREEL_THREAD_LOCAL Runs runs;

void start_run();
/// What the thread records next comes after all that any thread has recorded, and before all that follows.
void start_run_for_all();

/// The same among the threads of one share group.
inline void keep_order() {
  if (runs.own != runs.latest->load(std::memory_order_relaxed)) [[unlikely]]
    start_run();
}

/// The thread has no run until it starts one.
void leave_run();
void join_share_group(unsigned group);
/// From now on there is one order for all, as when contexts of different groups draw on one surface.
void merge_share_groups();

}  // namespace glreel::capture
