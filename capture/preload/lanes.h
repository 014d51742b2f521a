// The program's side of the spool. Appending a call takes no lock, allocation or system call.
#pragma once

#include <span>

#include "capture/preload/guards.h"
#include "capture/spool.h"

namespace glreel::capture {

/// Stands in where a thread has no lane, or no room for one more open call. Nothing reads it.
extern spool::OpenCall spare_open_call;

struct Cursor {
  spool::Lane* lane = nullptr;
  spool::OpenCall* outermost_call = &spare_open_call;
  std::uint64_t position = 0;
  std::uint64_t limit = 0;  // up to here the thread may write without looking at anything else
  std::uint64_t thread = 0;
};

extern GLREEL_THREAD_LOCAL Cursor cursor;

/// Starts this process's trace, unless that has been tried. False if there is none.
bool start_recording();

/// Returns once the trace is complete up to here. It also runs when the program exits.
void finish_trace();

spool::OpenCall& enter_nested_call();

/// Where the call that begins is noted, until leave_call. Not a class with a destructor: the program's unwinder cannot
/// run those of this library, which has its own.
[[gnu::always_inline]] inline spool::OpenCall& enter_call() {
  spool::OpenCall& open = *cursor.outermost_call;
  return __builtin_expect(open.state.load(std::memory_order_relaxed) == 0, 1) != 0 ? open : enter_nested_call();
}

[[gnu::always_inline]] inline void leave_call(spool::OpenCall& open) { open.state.store(0, std::memory_order_release); }

/// Also those that the thread has left by a jump or an exception.
void leave_all_calls();

/// Null if the writer is gone.
Word* make_room(std::size_t words);

[[gnu::always_inline]] inline Word* reserve(std::size_t words) {
  if (cursor.position + words > cursor.limit) [[unlikely]]
    return make_room(words);
  Word* room = cursor.lane->at(cursor.position);
  // The writer's core read these lines last. Claiming them early keeps the stores from waiting for it.
  asm("prefetchw 2048(%0)" : : "r"(room));
  return room;
}

/// If those words are the whole of a call that is open, it learns where it ends.
[[gnu::always_inline]] inline void publish(std::size_t words, spool::OpenCall* open = nullptr) {
  spool::Lane& lane = *cursor.lane;
  const std::uint64_t end = cursor.position += words;
  if (open) open->state.store(end, std::memory_order_release);
  lane.head.store(end, std::memory_order_release);
}

/// Sends one of spool::message: a body of whole words, and the bytes that follow it. False if the writer is gone.
bool send_message(unsigned message, std::span<const std::byte> body, std::span<const std::byte> rest = {});

template <typename Body>
bool send_message(unsigned message, const Body& body, std::span<const std::byte> rest = {}) {
  static_assert(sizeof body % sizeof(Word) == 0);
  return send_message(message, std::span<const std::byte>(std::as_bytes(std::span(&body, 1))), rest);
}

/// Sends a large argument ahead of its call, and returns the blob's id.
Word send_blob(std::span<const std::byte> bytes);

}  // namespace glreel::capture
