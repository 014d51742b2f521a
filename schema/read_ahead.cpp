#include "schema/read_ahead.h"

#include <thread>

#include "schema/limits.h"

namespace glreel {
namespace {

/// A chunk with more than this waits until it is the next or the one after, which bounds the memory that is held.
constexpr std::int64_t most_early_blob_bytes = limits::chunk_blob_bytes + limits::part_bytes;
constexpr std::size_t unheld_tasks = 2;

}  // namespace

std::size_t tasks_ahead() {
  static const std::size_t count = std::clamp(std::thread::hardware_concurrency(), 2U, 6U);
  return count;
}

ReadAhead::ReadAhead(const Trace& trace, std::size_t first_chunk, std::uint64_t first_used_frame,
                     std::uint64_t last_frame)
    : trace_(trace), reader_(trace.file()), first_used_frame_(first_used_frame) {
  const auto rest = std::span(trace.index().chunks).subspan(first_chunk);
  unstarted_ = {rest.begin(), std::ranges::upper_bound(rest, last_frame, {}, &fb::ChunkEntry::first_frame)};
}

ReadAhead::~ReadAhead() {
  is_abandoned_ = true;
  for (Task& task : tasks_) task.hold.reset();
  for (const Task& task : tasks_) task.chunk.wait();
}

void ReadAhead::start_tasks(std::size_t count) {
  const auto read = [this](const fb::ChunkEntry& entry, const std::future<void>& released) {
    auto chunk = reader_.read(entry, BlobLoading::when_used);
    if (entry.first_frame() < first_used_frame_) return chunk;
    if (chunk->blob_bytes > most_early_blob_bytes) released.wait();
    if (!is_abandoned_) chunk->load_blobs();
    return chunk;
  };
  for (; tasks_.size() < count && !unstarted_.empty(); unstarted_ = unstarted_.subspan(1)) {
    std::promise<void> hold;
    Coming chunk = std::async(std::launch::async, read, unstarted_.front(), hold.get_future());
    tasks_.push_back({std::move(chunk), std::move(hold)});
  }
  for (std::size_t index = 0; index < std::min(unheld_tasks, tasks_.size()); ++index) tasks_[index].hold.reset();
}

ReadAhead::Coming ReadAhead::peek(std::size_t distance) {
  start_tasks(distance + 1);
  return distance < tasks_.size() ? tasks_[distance].chunk : Coming();
}

std::shared_ptr<const Chunk> ReadAhead::next() {
  start_tasks(tasks_ahead());
  if (tasks_.empty()) {
    if (trace_.damage()) throw Damage(*trace_.damage());
    return nullptr;
  }
  auto chunk = tasks_.front().chunk.get();
  tasks_.pop_front();
  start_tasks(tasks_ahead());
  return chunk;
}

}  // namespace glreel
