#include "inspector/ui/worker.h"

namespace glreel::ui {
namespace {

struct Abandoned {};

Answer answer_for(analysis::Stepper& stepper, const Request& request) {
  Answer answer;
  answer.outline = stepper.outline(request.frame ? *request.frame : stepper.first_drawn_frame());
  if (request.draw) answer.position = answer.outline->checked_step(*request.draw, request.primitive);
  answer.view = stepper.view(answer.outline->frame, answer.position);
  return answer;
}

}  // namespace

Worker::Worker(const Trace& trace, replay::Platform& platform, std::function<void()> wake)
    : wake_(std::move(wake)),
      thread_([this, &trace, &platform](const std::stop_token& stop) { serve(stop, trace, platform); }) {}

void Worker::ask(const Request& request) {
  const std::lock_guard lock(mutex_);
  request_ = request;
  progress_ = progress_.value_or(0);
  changed_.notify_all();
}

std::optional<Answer> Worker::take_answer() {
  const std::lock_guard lock(mutex_);
  return std::exchange(answer_, std::nullopt);
}

void Worker::wait_until_answered() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !progress_; });
}

std::optional<std::uint64_t> Worker::progress() {
  const std::lock_guard lock(mutex_);
  return progress_;
}

void Worker::report_progress(std::uint64_t frame, std::optional<std::uint64_t> goal, const std::stop_token& stop) {
  const std::lock_guard lock(mutex_);
  if (goal) progress_ = frame;
  if (stop.stop_requested() || (request_ && request_->frame != goal)) throw Abandoned{};
}

void Worker::serve(const std::stop_token& stop, const Trace& trace, replay::Platform& platform) {
  std::set<std::string> warnings;
  Request request;
  bool is_preparing = false;
  analysis::Stepper stepper(
      trace, platform, [&warnings](const std::string& reason) { warnings.insert(reason); },
      [&](std::uint64_t frame) {
        report_progress(frame, is_preparing ? std::nullopt : std::optional(request.frame.value_or(0)), stop);
      });
  for (bool can_prepare = false; !stop.stop_requested();) {
    std::unique_lock lock(mutex_);
    if (!can_prepare && !changed_.wait(lock, stop, [this] { return request_.has_value(); })) return;
    const bool is_asked = request_.has_value();
    request = std::exchange(request_, std::nullopt).value_or(request);
    lock.unlock();
    Answer answer;
    is_preparing = false;
    try {
      if (!is_asked) {
        can_prepare = false;
        is_preparing = true;
        stepper.prepare();
        continue;
      }
      answer = answer_for(stepper, request);
    } catch (const Abandoned&) {
      continue;
    } catch (const std::exception&) {
      answer.failure = std::current_exception();
    }
    can_prepare = !answer.failure;
    answer.warnings = warnings;
    lock.lock();
    answer_ = std::move(answer);
    if (!request_) progress_.reset();
    changed_.notify_all();
    wake_();
  }
}

}  // namespace glreel::ui
