#include "capture/preload/runs.h"

#include <pthread.h>

#include "capture/preload/lanes.h"

namespace glreel::capture {
namespace {

/// On a cache line of its own, which its group's threads read at every call.
struct alignas(64) Latest {
  std::atomic<std::uint64_t> run = 0;
};

/// Groups that fall on the same entry are only ordered more strictly than they need be.
constinit std::array<Latest, 16> latest_by_group;
constinit Latest latest_of_all;
constinit std::atomic<bool> are_groups_merged = false;

constexpr Runs before_first_run{~std::uint64_t{0}, &latest_by_group[0].run};

/// Never lowers it: a thread whose run is overtaken has to start another.
void raise(Latest& latest, std::uint64_t run) {
  for (std::uint64_t seen = latest.run; seen < run && !latest.run.compare_exchange_weak(seen, run);) {
  }
}

void start_run(bool concerns_all) {
  // Room first: the writer cannot pass a run that has its number and is not yet sent.
  if (!reserve(1 + words_for(sizeof(spool::Run)))) return;
  runs.own = ++latest_of_all.run;
  send_message(spool::message::run, spool::Run{runs.own, cursor.thread});
  for (Latest& latest : latest_by_group) {
    if (concerns_all || &latest.run == runs.latest) raise(latest, runs.own);
  }
}

/// A child that makes a context has a trace of its own.
void forget_runs_in_child() {
  for (Latest& latest : latest_by_group) latest.run = 0;
  latest_of_all.run = 0;
  runs = before_first_run;
}

__attribute__((constructor)) void watch_forks() { pthread_atfork(nullptr, nullptr, forget_runs_in_child); }

}  // namespace

GLREEL_THREAD_LOCAL Runs runs = before_first_run;

void start_run() { start_run(are_groups_merged); }

void start_run_for_all() { start_run(true); }

void leave_run() { runs.own = before_first_run.own; }

void join_share_group(unsigned group) { runs.latest = &latest_by_group.at(group % latest_by_group.size()).run; }

void merge_share_groups() { are_groups_merged = true; }

}  // namespace glreel::capture
