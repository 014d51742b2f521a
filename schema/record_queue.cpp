#include "schema/record_queue.h"

#include <algorithm>
#include <thread>

namespace glreel {
namespace {

/// One more than the cores, since a record that is compressed may wait for its turn. The thread that hands them in
/// cannot feed more than six.
std::size_t most_jobs() {
  static const std::size_t count = std::clamp(std::thread::hardware_concurrency() + 1, 2U, 6U);
  return count;
}

/// The one that was used last, whose memory is likeliest to be in a cache.
template <typename T>
std::unique_ptr<T> reuse(std::vector<std::unique_ptr<T>>& spares) {
  if (spares.empty()) return std::make_unique<T>();
  auto spare = std::move(spares.back());
  spares.pop_back();
  return spare;
}

}  // namespace

RecordQueue::RecordQueue(const File& file, std::uint64_t offset) : file_(file) { go_to(offset); }

std::unique_ptr<RecordDraft> RecordQueue::new_draft() {
  while (!jobs_.empty() && jobs_.front().done.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    retire_oldest();
  }
  auto draft = reuse(spare_drafts_);
  draft->clear();
  return draft;
}

LaterPlacement RecordQueue::add(RecordKind kind, Effort effort, std::unique_ptr<RecordDraft> draft, Finish finish) {
  if (jobs_.size() == most_jobs()) retire_oldest();
  Job& job = jobs_.emplace_back(Job{std::move(draft), reuse(spare_writers_), std::move(finish), last_});
  last_ = job.placement.get_future();
  job.done = std::async(std::launch::async, [=, this, &job] { run(job, kind, effort); });
  return last_;
}

void RecordQueue::run(Job& job, RecordKind kind, Effort effort) const {
  try {
    job.writer->compress(kind, job.finish(*job.draft), effort);
    const std::uint64_t offset = job.previous.get().end;
    job.placement.set_value({offset, job.writer->write(file_, offset)});
  } catch (...) {
    job.placement.set_exception(std::current_exception());
    throw;
  }
}

void RecordQueue::retire_oldest() {
  jobs_.front().done.wait();
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  discard(std::move(job.draft));
  spare_writers_.push_back(std::move(job.writer));
  job.done.get();
}

void RecordQueue::drain() {
  while (!jobs_.empty()) retire_oldest();
}

void RecordQueue::go_to(std::uint64_t offset) {
  drain();
  std::promise<Placement> nothing;
  nothing.set_value({offset, offset});
  last_ = nothing.get_future();
}

}  // namespace glreel
