#include "capture/preload/lanes.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "capture/preload/runs.h"
#include "capture/preload/writer_process.h"

namespace glreel::capture {

constinit spool::OpenCall spare_open_call{};
GLREEL_THREAD_LOCAL Cursor cursor;

namespace {

/// The writer is woken after this much: rarely enough to cost nothing, soon enough to find the calls still in cache.
constexpr std::uint64_t doorbell_words = (512 << 10) / sizeof(Word);

struct Session {
  std::mutex mutex;
  bool was_tried = false;
  std::atomic<bool> is_running = false;
  int segment = -1;
  spool::Control* control = nullptr;
  pthread_key_t lane_key{};
  std::vector<spool::Lane*> free_lanes;
  std::uint64_t threads = 0;
  std::atomic<Word> blobs = 0;
};

/// Never destroyed, because programs call GL from exit handlers.
Session*& session() {
  static auto* session = new Session;
  return session;
}

template <typename T>
T* create_shared(int& segment) {
  segment = shmget(IPC_PRIVATE, sizeof(T), IPC_CREAT | 0600);
  T* memory = segment < 0 ? nullptr : spool::attach<T>(segment);
  const int error = errno;
  shmctl(segment, IPC_RMID, nullptr);
  if (!memory) {
    dprintf(STDERR_FILENO, "glreel: cannot get shared memory: %s; raise the system's limits\n", std::strerror(error));
    return nullptr;
  }
  madvise(memory, sizeof(T), MADV_DONTFORK);
  return memory;
}

/// False if the writer is gone, as it is once it has failed to write. The program then runs on unrecorded.
template <typename Condition>
bool wait_for_writer(Condition is_done) {
  Session& self = *session();
  if (is_done()) return true;
  self.control->doorbell.ring();
  while (!is_done()) {
    if (!spool::is_other_side_alive(self.segment)) return self.is_running = false;
    // Not through libc, where sleeping is a cancellation point.
    const timespec pause{0, 100'000};
    syscall(SYS_nanosleep, &pause, nullptr);
  }
  return true;
}

void release_lane(void* lane) {
  leave_all_calls();
  const std::lock_guard lock(session()->mutex);
  session()->free_lanes.push_back(static_cast<spool::Lane*>(lane));
  cursor = {.thread = cursor.thread};
  // An exit handler may still call GL, on another lane.
  leave_run();
}

spool::Lane* new_lane(spool::Control& control) {
  const std::size_t index = control.lanes_offered;
  if (index == spool::max_lanes) {
    dprintf(STDERR_FILENO, "glreel: more than %zu threads use GL at once\n", spool::max_lanes);
    return nullptr;
  }
  auto* lane = create_shared<spool::Lane>(control.lane_segments.at(index));
  if (!lane) return nullptr;
  control.lanes_offered = index + 1;
  return wait_for_writer([&] { return control.lanes_attached > index; }) ? lane : nullptr;
}

bool claim_lane() {
  Session& self = *session();
  const std::lock_guard lock(self.mutex);
  if (self.free_lanes.empty()) {
    cursor.lane = new_lane(*self.control);
  } else {
    cursor.lane = self.free_lanes.back();
    self.free_lanes.pop_back();
  }
  if (!cursor.lane) {
    self.control->has_lost_calls = true;
    return self.is_running = false;
  }
  pthread_setspecific(self.lane_key, cursor.lane);
  cursor.outermost_call = cursor.lane->open_calls.data();
  cursor.position = cursor.lane->head;
  if (cursor.thread == 0) cursor.thread = ++self.threads;
  return true;
}

/// A child that makes a context gets a trace of its own.
void forget_session_in_child() {
  if (session()->control) pthread_setspecific(session()->lane_key, nullptr);
  session() = new Session;
  // The child has no lane, but may yet return from a call in whose callback it was made.
  if (cursor.lane) {
    std::ignore = mmap(cursor.lane, offsetof(spool::Lane, tail), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  }
  cursor = {};
}

__attribute__((constructor)) void watch_forks() { pthread_atfork(nullptr, nullptr, forget_session_in_child); }

}  // namespace

__attribute__((destructor)) void finish_trace() {
  if (!session()->is_running) return;
  spool::Control& control = *session()->control;
  control.exiting_thread = cursor.thread;
  control.is_finish_wanted = true;
  wait_for_writer([&] { return !control.is_finish_wanted; });
}

spool::OpenCall& enter_nested_call() {
  if (!cursor.lane) return spare_open_call;
  auto* free = std::ranges::find_if(cursor.lane->open_calls, [](const auto& open) { return open.state == 0; });
  return free == cursor.lane->open_calls.end() ? spare_open_call : *free;
}

void leave_all_calls() {
  if (cursor.lane) std::ranges::for_each(cursor.lane->open_calls, leave_call);
}

bool start_recording() {
  Session& self = *session();
  const std::lock_guard lock(self.mutex);
  if (std::exchange(self.was_tried, true)) return self.is_running;
  self.control = create_shared<spool::Control>(self.segment);
  if (!self.control) return false;
  pthread_key_create(&self.lane_key, release_lane);
  return self.is_running = start_writer(self.segment, *self.control);
}

Word* make_room(std::size_t words) {
  const KeepErrno keep_errno;
  if (!session()->is_running || (!cursor.lane && !claim_lane())) return nullptr;
  spool::Lane& lane = *cursor.lane;
  session()->control->doorbell.ring();
  // The last word of a lap stays free for the wrap message.
  const std::uint64_t lap_end = spool::end_of_lap(cursor.position);
  const bool wraps = cursor.position + words >= lap_end;
  const std::uint64_t end = (wraps ? lap_end : cursor.position) + words;
  if (!wait_for_writer([&] { return lane.tail + spool::lane_words >= end; })) return nullptr;
  if (wraps) {
    *lane.at(cursor.position) = call_header(spool::message::wrap, 0);
    publish(lap_end - cursor.position);
  }
  cursor.limit = std::min(
      {cursor.position + doorbell_words, spool::end_of_lap(cursor.position) - 1, lane.tail + spool::lane_words});
  return lane.at(cursor.position);
}

bool send_message(unsigned message, std::span<const std::byte> body, std::span<const std::byte> rest) {
  const std::size_t words = 1 + words_for(body.size() + rest.size());
  Word* out = reserve(words);
  if (!out) return false;
  *out = call_header(message, words - 1);
  std::memcpy(out + 1, body.data(), body.size());
  if (!rest.empty()) std::memcpy(out + 1 + words_for(body.size()), rest.data(), rest.size());
  publish(words);
  return true;
}

Word send_blob(std::span<const std::byte> bytes) {
  constexpr std::size_t most_in_piece = 128 << 10;
  const Word id = session()->blobs++;
  while (!bytes.empty()) {
    const std::size_t size = std::min(bytes.size(), most_in_piece);
    const spool::BlobPiece piece{id, static_cast<Word>(size), size == bytes.size()};
    if (!send_message(spool::message::blob_piece, piece, bytes.first(size))) break;
    bytes = bytes.subspan(size);
  }
  return id;
}

}  // namespace glreel::capture
