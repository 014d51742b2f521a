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

bool is_unsent(std::uint64_t state) { return (state & spool::OpenCall::unsent) != 0; }

/// As the lane would have had it, with addresses for its pointers and nothing for its result.
std::vector<Word> make_up_call(const spool::OpenCall& open) {
  const unsigned id = command_in(open.state);
  const auto command = static_cast<Command>(id);
  if (id >= command_count || !has_trait(command, trait::supported)) throw_overwritten();
  std::vector<Word> words(1);
  const auto params = info_of(command).params;
  for (std::size_t position = 0; position < params.size(); ++position) {
    const bool is_result = position + 1 == params.size() && has_trait(command, trait::returns);
    const std::uint64_t bits = is_result ? 0 : open.arguments.at(position).load();
    const bool is_value = params[position].shape == Shape::value;
    if (!is_value) words.push_back(bits == 0 ? payload_tag::null : payload_tag::address);
    if (!is_value && bits == 0) continue;
    words.push_back(static_cast<Word>(bits));
    if (!is_value || size_of(params[position].scalar) == 8) words.push_back(static_cast<Word>(bits >> 32));
  }
  words[0] = call_header(id, words.size() - 1);
  if (const auto site = static_cast<Word>(open.state >> 16); site != spool::no_site)
    words.insert(words.begin(), {call_header(spool::message::site, 1), site});
  return words;
}

}  // namespace

void Drain::note_head(Source& source) {
  source.head = source.lane->head;
  // After the head, so that a call which ends before it, and stays open, is known before it is taken.
  for (std::size_t depth = 0; depth < spool::max_open_calls; ++depth) {
    const std::uint64_t state = source.lane->open_calls.at(depth).state;
    if (state != source.open_calls.at(depth).state) source.open_calls.at(depth) = {state};
  }
}

bool Drain::take_some() {
  // A thread goes on in its run after another has started one. If a call has to come before one of a later run, it was
  // published earlier, so it is enough to note the ends of later runs first, and to take earlier runs first.
  for (Source& source : std::views::reverse(sources_)) note_head(source);
  bool took = false;
  for (Source& source : sources_) took |= take_to_head(source);
  symbols_.proceed();
  is_run_new_ = start_next_run();
  return is_run_new_ || took;
}

void Drain::take_the_rest(std::optional<Word> exiting_thread) {
  for (Source& source : sources_) {
    // A call is whole once its end is known, even if the thread did not live to publish it.
    for (const spool::OpenCall& open : source.lane->open_calls) {
      if (!is_unsent(open.state) && open.state > source.lane->head) source.lane->head = open.state.load();
    }
  }
  while (true) {
    if (take_some()) continue;
    const auto waiting = first_waiting_run();
    if (!waiting) break;
    next_run_ = *waiting;
  }
  for (Source& source : sources_) take_open_calls(source, source.thread == exiting_thread.value_or(source.thread));
}

void Drain::take_open_calls(Source& source, bool are_unfinished) {
  for (std::size_t depth = 0; depth < spool::max_open_calls; ++depth) {
    OpenCall& open = source.open_calls.at(depth);
    if (is_unsent(open.state)) {
      take_calls(source, make_up_call(source.lane->open_calls.at(depth)));
      open.number = trace_.calls() - 1;
    }
    if (open.number && are_unfinished) trace_.mark_unfinished(*open.number);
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
    std::uint64_t end = std::min({head, lap_end, source.tail + most_words_at_once});
    // Stopping after an open call tells its number.
    for (const OpenCall& open : source.open_calls) {
      if (open.state > source.tail) end = std::min(end, open.state);
    }
    const std::span<const Word> words(source.lane->at(source.tail), end - source.tail);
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
      default:
        source.tail += take_calls(source, words);
        for (OpenCall& open : source.open_calls) {
          if (open.state == source.tail) open.number = trace_.calls() - 1;
        }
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
