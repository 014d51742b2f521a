// The calls of a trace in order. Other threads read, check and decompress a few chunks ahead.
#pragma once

#include "schema/chunk_reader.h"
#include "schema/trace.h"

namespace glreel {

class ReadAhead;

class CallStream {
 public:
  /// In chunks that start before `first_used_frame`, a blob is read only if it is used.
  explicit CallStream(const Trace& trace, std::uint64_t first_frame = 0, std::uint64_t first_used_frame = 0);
  ~CallStream();

  /// The number of the next call, and of the frame that it belongs to.
  [[nodiscard]] std::uint64_t call_number() const { return call_number_; }
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  /// Of the call that next() returned last.
  [[nodiscard]] const std::shared_ptr<const Chunk>& chunk() const { return chunk_; }

  /// Nothing at the end of the trace. The call is valid until the next one is taken. Throws Damage at damage.
  std::optional<Call> next() {
    if (rest_.empty() && !take_chunk()) return std::nullopt;
    const Call call = rest_.take_first();
    ++call_number_;
    if (ends_frame(call.command())) ++frame_;
    return call;
  }

  /// Like next(), but it passes over calls while `skips` says so. That must not be said of the end of a frame.
  /// `leave_chunk` is called before the calls that were passed become invalid.
  template <typename Skips, typename LeaveChunk>
  std::optional<Call> next_unless(Skips skips, LeaveChunk leave_chunk) {
    while (true) {
      Calls rest = rest_;
      std::uint64_t number = call_number_;
      for (; !rest.empty() && skips(*rest.begin(), number); ++number) rest.take_first();
      rest_ = rest;
      call_number_ = number;
      if (!rest_.empty()) return next();
      leave_chunk();
      if (!take_chunk()) return std::nullopt;
    }
  }

  /// Hands over the rest of the frame, faster than next() can, except for the call that ends it. That one is returned;
  /// nothing is if the trace ends first.
  template <typename Visit>
  std::optional<Call> for_each_until_frame_end(Visit visit) {
    while (take_chunk()) {
      // Locals, which stay in registers across `visit`.
      Calls rest = rest_;
      std::uint64_t taken = 0;
      for (; !rest.empty() && !ends_frame((*rest.begin()).command()); ++taken) visit(rest.take_first());
      rest_ = rest;
      call_number_ += taken;
      if (!rest_.empty()) return next();
    }
    return std::nullopt;
  }

  /// Holds on to the calls from here on, so that rewind() is instant.
  void set_mark() { mark_ = Mark{chunk_, rest_, call_number_, frame_}; }
  void drop_mark() { mark_.reset(); }
  [[nodiscard]] std::size_t chunks_since_mark() const { return mark_ ? mark_->later_chunks.size() : 0; }
  void rewind();

 private:
  struct Mark {
    std::shared_ptr<const Chunk> chunk;
    Calls rest;
    std::uint64_t call_number = 0;
    std::uint64_t frame = 0;
    std::vector<std::shared_ptr<const Chunk>> later_chunks;
  };

  bool take_chunk();

  std::unique_ptr<ReadAhead> chunks_;
  std::shared_ptr<const Chunk> chunk_;
  Calls rest_;
  std::uint64_t call_number_ = 0;
  std::uint64_t frame_ = 0;
  std::optional<Mark> mark_;
  std::vector<std::shared_ptr<const Chunk>> rewound_;  // which come before any more are read, the last first
};

}  // namespace glreel
