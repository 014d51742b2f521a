#include "replay/batch/runner.h"

#include "replay/batch/probe.h"

namespace glreel::replay {
namespace {

std::optional<std::size_t> first_repeated_chunk(const Trace& trace, const Playback& playback) {
  if (playback.loops == 1) return std::nullopt;
  return trace.first_chunk_of(playback.frames ? playback.frames->first : 0);
}

}  // namespace

Aspects allowed_aspects(const Trace& trace, Platform& platform, const Playback& playback) {
  if (playback.batching == Batching::never || !uses(trace.index(), Command::glBegin)) return 0;
  if (playback.batching == Batching::always) return aspect::all;
  const bool is_too_short = trace.index().calls < playback.least_calls_to_probe / playback.loops;
  return is_too_short ? 0 : probe_exact_aspects(platform, trace.index());
}

Runner::Runner(const Trace& trace, Player& player, std::uint64_t frame, const Playback& playback, Aspects allowed)
    : trace_(trace),
      loops_(playback.loops),
      allowed_(allowed),
      feed_(trace, {frame, playback.frames ? playback.frames->last : ~std::uint64_t{0}},
            first_repeated_chunk(trace, playback)),
      drawer_(player.stage()) {
  if (allowed_ == 0) feed_.stop_converting();
  place_.next_chunk = trace.first_chunk_of(frame);
  if (place_.next_chunk > 0) place_.frame = trace.index().chunks[place_.next_chunk].first_frame();
  while (place_.frame < frame && has_calls()) take_call();
  while (place_.converted && next_run() && next_run()->begin < place_.next) ++place_.next_run;
}

bool Runner::has_calls() {
  while (!place_.converted || place_.next == std::to_address(place_.converted->chunk->words.end())) {
    if (!take_chunk()) return false;
  }
  return true;
}

bool Runner::take_chunk() {
  auto converted = feed_.take(place_.next_chunk);
  if (!converted) return false;
  const Chunk& chunk = *converted->chunk;
  place_ = {std::move(converted), place_.next_chunk + 1, chunk.words.data(), 0, chunk.first_call, place_.frame};
  return true;
}

Call Runner::take_call() {
  const Call call{place_.next, &place_.converted->chunk->blobs};
  place_.next += call.size();
  ++place_.call;
  if (ends_frame(call.command())) ++place_.frame;
  return call;
}

const Run* Runner::next_run() const {
  const std::vector<Run>& runs = place_.converted->batches.runs;
  return place_.next_run < runs.size() ? &runs[place_.next_run] : nullptr;
}

void Runner::take_run(const Run& run) {
  ++place_.next_run;
  if (allowed_ == 0) return;
  const auto aspects = drawer_.aspects_of(run);
  if (!aspects || (*aspects & ~allowed_) != 0) return;
  const auto converted = place_.converted;
  drawer_.draw(converted->batches, run, converted->is_kept);
  batched_calls_ += run.calls;
  const std::uint64_t call = place_.call + run.calls;
  if (run.ends_in_next_chunk) take_chunk();
  place_.next = place_.converted->chunk->words.data() + run.end_word;
  place_.call = call;
}

void Runner::mark() {
  drawer_.start_lap();
  mark_ = loops_ > 1 ? place_ : Place();
}

void Runner::repeat() {
  place_ = mark_;
  drawer_.start_lap();
}

}  // namespace glreel::replay
