// Plain replay: takes a player through the frames of a trace, with array draws in the place of the blocks that allow
// it.
#pragma once

#include "replay/batch/drawer.h"
#include "replay/batch/feed.h"
#include "replay/playback.h"

namespace glreel::replay {

/// What the playback lets be batched on this driver. Ask before anything is played.
Aspects allowed_aspects(const Trace& trace, Platform& platform, const Playback& playback);

class Runner {
 public:
  /// The player stands at the start of `frame`. The playback says how far it will go, and how often.
  Runner(const Trace& trace, Player& player, std::uint64_t frame, const Playback& playback, Aspects allowed);

  /// The number of the next call, and of the frame that it belongs to.
  [[nodiscard]] std::uint64_t call_number() const { return place_.call; }
  [[nodiscard]] std::uint64_t frame() const { return place_.frame; }
  [[nodiscard]] std::uint64_t batched_calls() const { return batched_calls_; }

  /// Draws the batches of the rest of the frame, and calls execute(call, number) for all else but the call that ends
  /// it. That is returned; nothing is if the trace ends first.
  template <typename Execute>
  std::optional<Call> play_frame(Execute execute) {
    while (has_calls()) {
      const Run* run = next_run();
      const Chunk& chunk = *place_.converted->chunk;
      const Word* stop = run ? run->begin : chunk.words.data() + chunk.words.size();
      // Locals, which stay in registers across `execute`.
      Call call{place_.next, &chunk.blobs};
      std::uint64_t number = place_.call;
      for (; call.words != stop && !ends_frame(call.command()); call.words += call.size()) execute(call, number++);
      place_.next = call.words;
      place_.call = number;
      if (call.words != stop) return take_call();
      if (run) take_run(*run);
    }
    return std::nullopt;
  }

  /// Notes the place that repeat() goes back to.
  void mark();
  void repeat();

 private:
  struct Place {
    std::shared_ptr<const ConvertedChunk> converted;
    std::size_t next_chunk = 0;
    const Word* next = nullptr;
    std::size_t next_run = 0;
    std::uint64_t call = 0;
    std::uint64_t frame = 0;
  };

  bool has_calls();
  bool take_chunk();
  Call take_call();
  [[nodiscard]] const Run* next_run() const;
  void take_run(const Run& run);

  const Trace& trace_;
  std::uint64_t loops_;
  Aspects allowed_;
  Feed feed_;
  BatchDrawer drawer_;
  Place place_, mark_;
  std::uint64_t batched_calls_ = 0;
};

}  // namespace glreel::replay
