#include "replay/batch/feed.h"

#include "replay/batch/converter.h"

namespace glreel::replay {
namespace {

/// Of calls, blobs and vertices. Later chunks are read again in each lap.
constexpr std::size_t most_kept_bytes = 1 << 30;
/// After this many in a row without a run, only one in as many is tried, unless the work is kept.
constexpr std::size_t most_fruitless_chunks = 4;

/// None for a chunk that cannot be read. That is reported when its turn comes.
std::span<const Word> calls_of(const ReadAhead::Coming& chunk) try {
  return chunk.valid() ? chunk.get()->words : std::span<const Word>();
} catch (const Error&) {
  return {};
}

}  // namespace

void Feed::start_converting() {
  while (converts_ && converting_.size() < tasks_ahead()) {
    const auto chunk = chunks_->peek(converting_.size());
    if (!chunk.valid()) return;
    const bool is_worthwhile = first_kept_ || fruitless_chunks_ < most_fruitless_chunks ||
                               (next_position_ + converting_.size()) % most_fruitless_chunks == 0;
    const auto convert = [chunk, next = chunks_->peek(converting_.size() + 1)] {
      return convert_blocks(calls_of(chunk), [&next] { return calls_of(next); });
    };
    converting_.push_back(is_worthwhile ? std::async(std::launch::async, convert) : std::future<Batches>());
  }
}

std::shared_ptr<const ConvertedChunk> Feed::take(std::size_t position) {
  if (const auto found = kept_.find(position); found != kept_.end()) return found->second;
  if (!chunks_ || position != next_position_) {
    chunks_.emplace(trace_, position, frames_.first, frames_.last);
    converting_.clear();
    next_position_ = position;
  }
  start_converting();
  const auto converted = std::make_shared<ConvertedChunk>();
  if (!converting_.empty()) {
    if (converting_.front().valid()) converted->batches = converting_.front().get();
    fruitless_chunks_ = converted->batches.runs.empty() ? fruitless_chunks_ + 1 : 0;
    converting_.pop_front();
  }
  converted->chunk = chunks_->next();
  if (!converted->chunk) return nullptr;
  ++next_position_;
  start_converting();

  if (!first_kept_ || position < *first_kept_) return converted;
  kept_bytes_ += converted->chunk->words.size_bytes() + converted->chunk->blob_bytes +
                 converted->batches.vertices.capacity() * sizeof(float);
  converted->is_kept = kept_bytes_ <= most_kept_bytes;
  if (converted->is_kept) kept_[position] = converted;
  return converted;
}

}  // namespace glreel::replay
