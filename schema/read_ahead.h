// The chunks of a trace in order. The next few are read, checked and decompressed meanwhile, each by its own thread.
#pragma once

#include <deque>
#include <future>

#include "schema/chunk_reader.h"
#include "schema/trace.h"

namespace glreel {

/// How many pieces of work to have under way: one for each core, but only as many as it takes to outrun one consumer.
std::size_t tasks_ahead();

class ReadAhead {
 public:
  using Coming = std::shared_future<std::shared_ptr<const Chunk>>;

  /// In chunks that start before `first_used_frame`, a blob is read only if it is used. Chunks that start after
  /// `last_frame` are left out. Nothing is read until it is asked for.
  ReadAhead(const Trace& trace, std::size_t first_chunk, std::uint64_t first_used_frame,
            std::uint64_t last_frame = ~std::uint64_t{0});
  ~ReadAhead();

  /// Null at the end. Throws Damage at damage.
  std::shared_ptr<const Chunk> next();
  /// The chunk that next() gives after that many others, for work on another thread. Not valid past the end.
  Coming peek(std::size_t distance);

 private:
  struct Task {
    Coming chunk;
    /// Large blobs are loaded only once this is gone.
    std::optional<std::promise<void>> hold;
  };

  void start_tasks(std::size_t count);

  const Trace& trace_;
  ChunkReader reader_;
  std::span<const fb::ChunkEntry> unstarted_;
  std::uint64_t first_used_frame_;
  std::deque<Task> tasks_;
  std::atomic<bool> is_abandoned_ = false;
};

}  // namespace glreel
