// The chunks of a trace with their blocks converted, which other threads do ahead. Those that come again stay in
// memory.
#pragma once

#include <map>

#include "replay/batch/batches.h"
#include "schema/frame_range.h"
#include "schema/read_ahead.h"

namespace glreel::replay {

struct ConvertedChunk {
  std::shared_ptr<const Chunk> chunk;
  Batches batches;
  bool is_kept = false;
};

class Feed {
 public:
  /// Chunks are known by their positions in the index. From `first_kept` on they are kept, as far as the limit allows.
  Feed(const Trace& trace, FrameRange frames, std::optional<std::size_t> first_kept)
      : trace_(trace), frames_(frames), first_kept_(first_kept) {}

  /// Null past the end. Throws Damage at damage.
  std::shared_ptr<const ConvertedChunk> take(std::size_t position);
  /// Chunks that are not yet under way get no batches.
  void stop_converting() { converts_ = false; }

 private:
  void start_converting();

  const Trace& trace_;
  FrameRange frames_;
  std::optional<std::size_t> first_kept_;
  bool converts_ = true;
  std::map<std::size_t, std::shared_ptr<const ConvertedChunk>> kept_;
  std::size_t kept_bytes_ = 0;
  std::size_t next_position_ = 0;
  std::size_t fruitless_chunks_ = 0;
  std::deque<std::future<Batches>> converting_;  // not valid for a chunk that is not tried
  std::optional<ReadAhead> chunks_;  // last, since conversions wait for chunks that it holds back until it goes
};

}  // namespace glreel::replay
