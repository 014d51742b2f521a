#include "schema/call_stream.h"

namespace glreel {

CallStream::CallStream(const Trace& trace, std::uint64_t first_frame, std::uint64_t first_used_frame) : trace_(trace) {
  const std::size_t first_chunk = trace.first_chunk_of(first_frame);
  if (first_chunk > 0) frame_ = trace.index().chunks[first_chunk].first_frame();
  reader_ = std::jthread([=, this](const std::stop_token& stop) { read_ahead(stop, first_chunk, first_used_frame); });
  while (frame_ < first_frame && next()) {
  }
}

bool CallStream::take_chunk() {
  while (rest_.empty()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !ready_.empty() || is_all_read_; });
    if (ready_.empty()) {
      if (failure_) std::rethrow_exception(failure_);
      return false;
    }
    chunk_ = std::move(ready_.front());
    ready_.pop_front();
    changed_.notify_all();
    if (mark_) mark_->later_chunks.push_back(chunk_);
    rest_ = chunk_->calls();
    call_number_ = chunk_->first_call;
  }
  return true;
}

void CallStream::rewind() {
  const std::lock_guard lock(mutex_);
  ready_.insert(ready_.begin(), mark_->later_chunks.begin(), mark_->later_chunks.end());
  mark_->later_chunks.clear();
  chunk_ = mark_->chunk;
  rest_ = mark_->rest;
  call_number_ = mark_->call_number;
  frame_ = mark_->frame;
}

void CallStream::read_ahead(const std::stop_token& stop, std::size_t first_chunk, std::uint64_t first_used_frame) {
  constexpr std::size_t most_ready = 2;
  std::exception_ptr failure;
  try {
    ChunkReader reader(trace_.file());
    for (const fb::ChunkEntry& entry : std::span(trace_.index().chunks).subspan(first_chunk)) {
      auto chunk =
          reader.read(entry, entry.first_frame() < first_used_frame ? BlobLoading::when_used : BlobLoading::at_once);
      std::unique_lock lock(mutex_);
      ready_.push_back(std::move(chunk));
      changed_.notify_all();
      changed_.wait(lock, stop, [this] { return ready_.size() < most_ready; });
      if (stop.stop_requested()) return;
    }
    if (trace_.damage()) throw Damage(*trace_.damage());
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  failure_ = failure;
  is_all_read_ = true;
  changed_.notify_all();
}

}  // namespace glreel
