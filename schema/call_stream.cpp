#include "schema/call_stream.h"

#include "schema/read_ahead.h"

namespace glreel {

CallStream::CallStream(const Trace& trace, std::uint64_t first_frame, std::uint64_t first_used_frame) {
  const std::size_t first_chunk = trace.first_chunk_of(first_frame);
  if (first_chunk > 0) frame_ = trace.index().chunks[first_chunk].first_frame();
  chunks_ = std::make_unique<ReadAhead>(trace, first_chunk, first_used_frame);
  while (frame_ < first_frame && next()) {
  }
}

CallStream::~CallStream() = default;

bool CallStream::take_chunk() {
  while (rest_.empty()) {
    auto chunk = chunks_->next();
    if (!chunk) return false;
    chunk_ = std::move(chunk);
    rest_ = chunk_->calls();
    call_number_ = chunk_->first_call;
  }
  return true;
}

}  // namespace glreel
