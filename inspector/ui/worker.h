// Runs the analysis on a thread of its own, so that the window never waits for a replay.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "inspector/analysis/stepper.h"

namespace glreel::ui {

struct Request {
  std::optional<std::uint64_t> frame;      // by default the first that draws
  std::optional<std::size_t> draw;         // by default the frame as it is presented
  std::optional<std::uint64_t> primitive;  // by default the draw's last
};

struct Answer {
  std::shared_ptr<const analysis::FrameOutline> outline;
  analysis::Position position;
  std::shared_ptr<const analysis::View> view;
  std::exception_ptr failure;  // in place of the rest
  std::set<std::string> warnings;
};

class Worker {
 public:
  /// `wake` is called from the worker's thread whenever there is something new to show.
  Worker(const Trace& trace, replay::Platform& platform, std::function<void()> wake);

  /// Replaces a request that has not been started.
  void ask(const Request& request);
  std::optional<Answer> take_answer();
  void wait_until_answered();
  /// While there is work: the frame that replay has got to.
  std::optional<std::uint64_t> progress();

 private:
  void serve(const std::stop_token& stop, const Trace& trace, replay::Platform& platform);
  /// There is no goal while nothing has been asked for.
  void report_progress(std::uint64_t frame, std::optional<std::uint64_t> goal, const std::stop_token& stop);

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Request> request_;
  std::optional<Answer> answer_;
  std::optional<std::uint64_t> progress_;
  std::jthread thread_;
};

}  // namespace glreel::ui
