// The shared memory between a recorded program and its writer, a process that compresses calls into the trace.
// The writer outlives the program however that ends, so no call is lost and the program needs no signal handler.
//
// Each recording thread appends to a lane of its own. Order between threads is kept by numbered runs: a thread starts
// a run whenever another has started one that it must come after.
//
// System V segments serve because they need no descriptor in the program, vanish with their last user, and count their
// users, which tells each side when the other has died or called exec.
#pragma once

#include <linux/futex.h>
#include <sys/shm.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>

#include "schema/encoding.h"

namespace glreel::spool {

/// Two chunks, so that the program runs on while the writer compresses one.
inline constexpr std::uint64_t lane_words = (8 << 20) / sizeof(Word);
inline constexpr std::size_t max_lanes = 1024;

/// Messages for the writer alone. They have a call's header, with a number above all commands.
namespace message {
inline constexpr unsigned wrap = 0xFFFF;        // the next message is at the start of the ring
inline constexpr unsigned run = 0xFFFE;         // a Run
inline constexpr unsigned blob_piece = 0xFFFD;  // a BlobPiece, then its bytes
inline constexpr unsigned site = 0xFFFC;        // the number of a site; its call is published with it
inline constexpr unsigned new_site = 0xFFFB;    // a NewSite, then the path of its module and a zero byte
}  // namespace message

struct Run {
  std::uint64_t number;  // from 1
  std::uint64_t thread;
};

struct BlobPiece {
  Word id;
  Word size;
  Word is_last;
};

struct NewSite {
  std::uint64_t offset;  // in the module
  Word site;
  Word caller;  // as in the trace
};

/// A call that a thread has entered and not left. No signal handler is needed to tell which one crashed: it stays open.
struct OpenCall {
  /// In `state`, above the site in 32 bits and the command in 16: the lane lacks the call, as one whose results are
  /// awaited, or whose pointers are being followed.
  static constexpr std::uint64_t unsent = std::uint64_t{1} << 63;

  /// 0 for no call. Unless it is `unsent`, the position at which the call ends, which is set before `head` gets there.
  std::atomic<std::uint64_t> state;
  /// The bits of each, while it is `unsent`.
  std::array<std::atomic<std::uint64_t>, 23> arguments;
};

/// Calls nest when a debug callback or a signal handler makes one.
inline constexpr std::size_t max_open_calls = 4;
inline constexpr Word no_site = ~Word{0};

/// Positions count words from the first that was ever written.
struct Lane {
  alignas(64) std::atomic<std::uint64_t> head;      // written by the program
  std::array<OpenCall, max_open_calls> open_calls;  // likewise; the outermost first
  alignas(64) std::atomic<std::uint64_t> tail;      // written by the writer
  alignas(64) std::array<Word, lane_words> ring{};

  Word* at(std::uint64_t position) { return &ring[position % lane_words]; }
};

constexpr std::uint64_t end_of_lap(std::uint64_t position) { return position - position % lane_words + lane_words; }

/// Wakes the writer. Not a semaphore, which the C libraries of the two architectures lay out differently.
class Doorbell {
 public:
  void ring() {
    if (has_rung_.exchange(1) == 0) syscall(SYS_futex, &has_rung_, FUTEX_WAKE, 1);
  }
  void wait(const timespec& longest) {
    syscall(SYS_futex, &has_rung_, FUTEX_WAIT, 0, &longest);
    has_rung_ = 0;
  }

 private:
  std::atomic<std::uint32_t> has_rung_;
};

struct Control {
  Doorbell doorbell;
  std::atomic<bool> is_writer_ready;
  /// The program asks for this as it exits, so that the trace is complete by the time that it has.
  std::atomic<bool> is_finish_wanted;
  /// Set before the first such request: the thread that called exit, or 0 if that has made no call.
  std::atomic<std::uint64_t> exiting_thread;
  /// A thread could get no lane. The trace is then left unfinished, so that no reader takes it for whole.
  std::atomic<bool> has_lost_calls;
  std::atomic<std::uint32_t> lanes_offered;
  std::atomic<std::uint32_t> lanes_attached;
  std::array<int, max_lanes> lane_segments;
};

// A 32-bit program shares these with the one writer.
static_assert(sizeof(Control) == 32 + 4 * max_lanes && sizeof(Lane) == 896 + 4 * lane_words && sizeof(NewSite) == 16);

template <typename T>
T* attach(int segment) {
  void* memory = shmat(segment, nullptr, 0);
  return reinterpret_cast<std::intptr_t>(memory) == -1 ? nullptr : static_cast<T*>(memory);
}

inline bool is_other_side_alive(int segment) {
  shmid_ds status{};
  return shmctl(segment, IPC_STAT, &status) == 0 && status.shm_nattch > 1;
}

/// AddressSanitizer refuses to start behind a preloaded library, lest that replace its allocator. This one does not.
inline constexpr const char* asan_options = "verify_asan_link_order=0";

/// 1 adds a digest of every frame.
inline constexpr const char* checksums_variable = "GLREEL_CHECKSUMS";
/// 0 leaves out where calls are made, and "stacks" keeps whole stacks.
inline constexpr const char* sources_variable = "GLREEL_SOURCES";
/// The program is ended after this frame.
inline constexpr const char* last_frame_variable = "GLREEL_LAST_FRAME";
/// The preload library hands the next three to the writer, as arguments in this order.
inline constexpr const char* file_variable = "GLREEL_FILE";
/// The File::stamp of a file that may be overwritten.
inline constexpr const char* replace_variable = "GLREEL_REPLACE";
/// A pipe that the writer keeps open until it is done, and on which it names its file, ended by a zero byte.
/// An empty name says that it has failed, and has told the user why.
inline constexpr const char* report_variable = "GLREEL_REPORT";

}  // namespace glreel::spool
