// glreel-writer: the process that the preload library starts to write its trace. Not for people to run.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "capture/trace_file.h"
#include "capture/writer/drain.h"

namespace glreel::capture {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

void attach_new_lanes(spool::Control& control, Drain& drain) {
  for (; control.lanes_attached < control.lanes_offered; ++control.lanes_attached) {
    // One that is gone has died with the program, still empty.
    if (auto* lane = spool::attach<spool::Lane>(control.lane_segments.at(control.lanes_attached)))
      drain.add_lane(*lane);
  }
}

void write_until_program_ends(int segment, spool::Control& control, TraceWriter& trace) {
  // Should this process be killed too, no more than this much is lost.
  constexpr auto flush_interval = 5s;
  Drain drain(trace);
  bool is_exiting = false;
  for (auto flushed = Clock::now(); spool::is_other_side_alive(segment);) {
    attach_new_lanes(control, drain);
    const bool is_finish_wanted = control.is_finish_wanted;
    // Bounded, for a thread that keeps drawing while another waits for a lane or exits. Polling a busy lane would also
    // steal its cache line at every call.
    for (int runs = 0; runs < 1 << 16 && drain.take_some() && drain.has_waiting_run();) ++runs;
    // A disk that has filled up is reported now, not when the next record is due.
    trace.account();
    if (control.has_lost_calls) {
      trace.flush();
      throw Error("a thread has no shared memory; the trace holds the calls up to there");
    }
    if (is_finish_wanted) {
      drain.finish();
      control.is_finish_wanted = false;
      is_exiting = true;
    } else if (Clock::now() - flushed > flush_interval) {
      trace.flush();
      flushed = Clock::now();
    }
    if (!drain.has_waiting_run()) control.doorbell.wait({.tv_sec = 0, .tv_nsec = is_exiting ? 500'000 : 10'000'000});
  }
  drain.take_the_rest(is_exiting ? std::optional<Word>(control.exiting_thread) : std::nullopt);
  drain.finish();
}

/// A file that has no room for the header would not open, so it does not stay.
TraceWriter start_trace(File file, const char* program) {
  const std::filesystem::path path = file.path();
  try {
    return {std::move(file), program};
  } catch (const Error&) {
    std::error_code ignored;
    if (is_regular_file(symlink_status(path, ignored))) remove(path, ignored);
    throw;
  }
}

void report(int pipe, const std::string& path) {
  if (pipe >= 0 && write(pipe, path.c_str(), path.size() + 1) < 0) close(pipe);
}

int run(int segment, const char* program, const char* path, const char* replaceable, const char* report_path) {
  // The program's descriptors must close when it closes them. Its stderr stays, for errors.
  closefrom(STDERR_FILENO + 1);
  const int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(nothing, STDOUT_FILENO);
  const int pipe = open(report_path, O_WRONLY | O_NONBLOCK);
  try {
    auto* control = spool::attach<spool::Control>(segment);
    if (!control) throw Error("the writer cannot reach the program's shared memory");
    TraceWriter trace = start_trace(claim_trace_file(path, replaceable), program);
    report(pipe, trace.file().path());
    if (pipe < 0 && trace.file().path() != path) {
      fmt::print(stderr, "glreel: {} is taken; recording to {}\n", path, trace.file().path().string());
    }
    control->is_writer_ready = true;
    write_until_program_ends(segment, *control, trace);
    // Whoever waits for the trace need not wait for this process's memory to be freed.
    trace.file().unlock();
    close(pipe);
    return 0;
  } catch (const std::exception& error) {
    report(pipe, "");
    dprintf(STDERR_FILENO, "glreel: recording has stopped: %s\n", error.what());
    return 2;
  }
}

}  // namespace
}  // namespace glreel::capture

int main(int argc, char** argv) {
  if (argc == 6)
    return glreel::capture::run(static_cast<int>(std::strtol(argv[1], nullptr, 10)), argv[2], argv[3], argv[4],
                                argv[5]);
  dprintf(STDERR_FILENO, "glreel-writer is started by libglreel.so; use: glreel record -- PROGRAM\n");
  return 2;
}
