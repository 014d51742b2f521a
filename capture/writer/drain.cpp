#include "capture/writer/drain.h"

#include <ranges>

#include "schema/limits.h"

namespace glreel::capture {
namespace {

/// Room is handed back after this much, so that a program that waits for it can go on.
constexpr std::uint64_t most_words_at_once = spool::lane_words / 8;

[[noreturn]] void throw_overwritten() {
  throw Error("the program wrote over the recorder's memory; look for a stray pointer in it");
}

template <typename T>
T body_of(std::span<const Word> message) {
  T body{};
  if (message.size_bytes() < sizeof(Word) + sizeof body) throw_overwritten();
  std::memcpy(&body, &message[1], sizeof body);
  return body;
}

}  // namespace

bool Drain::take_some() {
  // A thread goes on in its run after another has started one. If a call has to come before one of a later run, it was
  // published earlier, so it is enough to note the ends of later runs first, and to take earlier runs first.
  for (Source& source : std::views::reverse(sources_)) source.head = source.lane->head;
  bool took = false;
  for (Source& source : sources_) took |= take_to_head(source);
  symbols_.proceed();
  is_run_new_ = start_next_run();
  return is_run_new_ || took;
}

void Drain::take_the_rest() {
  while (true) {
    if (take_some()) continue;
    const auto waiting = first_waiting_run();
    if (!waiting) return;
    next_run_ = *waiting;
  }
}

void Drain::finish() {
  symbols_.finish();
  trace_.finish();
}

std::optional<std::uint64_t> Drain::first_waiting_run() const {
  std::optional<std::uint64_t> first;
  for (const Source& source : sources_) {
    if (source.waiting_run && (!first || source.waiting_run->number < *first)) first = source.waiting_run->number;
  }
  return first;
}

bool Drain::start_next_run() {
  const auto next = std::ranges::find_if(
      sources_, [this](const Source& source) { return source.waiting_run && source.waiting_run->number == next_run_; });
  if (next == sources_.end()) return false;
  next->thread = next->waiting_run->thread;
  next->waiting_run.reset();
  next->tail += words_in(*next->lane->at(next->tail));
  sources_.splice(sources_.end(), sources_, next);
  ++next_run_;
  return true;
}

bool Drain::take_to_head(Source& source) {
  const std::uint64_t head = source.head;
  const std::uint64_t start = source.tail;
  std::uint64_t handed_back = start;
  while (source.tail < head && !source.waiting_run) {
    const std::uint64_t lap_end = spool::end_of_lap(source.tail);
    const std::span<const Word> words(source.lane->at(source.tail),
                                      std::min({head, lap_end, source.tail + most_words_at_once}) - source.tail);
    if (words_in(words[0]) > words.size()) throw_overwritten();
    const auto message = words.first(words_in(words[0]));
    switch (command_in(words[0])) {
      case spool::message::wrap: source.tail = lap_end; break;
      case spool::message::run: source.waiting_run = body_of<spool::Run>(message); break;
      case spool::message::new_site:
        take_new_site(message);
        source.tail += message.size();
        break;
      case spool::message::blob_piece:
        take_piece(source, message);
        source.tail += message.size();
        break;
      default: source.tail += take_calls(source, words);
    }
    // Not after every message: the program reads this line whenever it looks for room.
    if (source.tail - handed_back >= most_words_at_once / 2) source.lane->tail = handed_back = source.tail;
  }
  source.lane->tail = source.tail;
  return source.tail != start;
}

std::size_t Drain::take_calls(Source& source, std::span<const Word> words) {
  if (std::exchange(thread_, source.thread) != source.thread) {
    trace_.append(std::array{call_header(number(Command::switchThread), 1), source.thread});
  }
  for (StoredBlob& blob : source.finished_blobs) trace_.attach(std::move(blob));
  source.finished_blobs.clear();
  std::span<const Word> rest = words;
  // Calls and their sites take turns, too often for the caller's loop.
  while (rest.size() > 2 && rest[0] == call_header(spool::message::site, 1)) {
    const std::size_t size = words_in(rest[2]);
    if (command_in(rest[2]) >= command_count || 2 + size > rest.size()) break;
    trace_.attach_site(rest[1]);
    trace_.append_call(rest.subspan(2, size));
    rest = rest.subspan(2 + size);
  }
  const std::size_t taken = words.size() - rest.size() + trace_.append(rest);
  if (taken == 0) throw_overwritten();
  return taken;
}

void Drain::take_new_site(std::span<const Word> message) {
  const auto site = body_of<spool::NewSite>(message);
  const Bytes rest = std::as_bytes(message).subspan(sizeof(Word) + sizeof site);
  if (site.site >= limits::sites) throw_overwritten();
  const auto* path = reinterpret_cast<const char*>(rest.data());
  symbols_.add(site, {path, strnlen(path, rest.size())});
}

void Drain::take_piece(Source& source, std::span<const Word> message) {
  const auto piece = body_of<spool::BlobPiece>(message);
  const Bytes bytes = std::as_bytes(message).subspan(sizeof(Word) + sizeof piece);
  if (piece.size > bytes.size()) throw_overwritten();
  // Once a lane is half full, its thread is about to wait.
  trace_.set_effort(source.head - source.tail > spool::lane_words / 2 ? Effort::hurried : Effort::usual);
  trace_.add_bytes(source.blob, bytes.first(piece.size));
  if (!piece.is_last) return;
  source.blob.id = piece.id;
  source.finished_blobs.push_back(std::exchange(source.blob, {}));
}

}  // namespace glreel::capture
