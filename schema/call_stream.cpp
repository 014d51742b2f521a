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
    auto chunk = rewound_.empty() ? chunks_->next() : rewound_.back();
    if (!chunk) return false;
    if (!rewound_.empty()) rewound_.pop_back();
    if (mark_) mark_->later_chunks.push_back(chunk);
    chunk_ = std::move(chunk);
    rest_ = chunk_->calls();
    call_number_ = chunk_->first_call;
  }
  return true;
}

void CallStream::rewind() {
  rewound_.insert(rewound_.end(), mark_->later_chunks.rbegin(), mark_->later_chunks.rend());
  mark_->later_chunks.clear();
  chunk_ = mark_->chunk;
  rest_ = mark_->rest;
  call_number_ = mark_->call_number;
  frame_ = mark_->frame;
}

}  // namespace glreel
