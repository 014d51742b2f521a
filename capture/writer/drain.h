// Merges the lanes of a spool into one trace, in the order of their runs.
#pragma once

#include <list>
#include <optional>

#include "capture/writer/symbols.h"

namespace glreel::capture {

class Drain {
 public:
  explicit Drain(TraceWriter& trace) : trace_(trace), symbols_(trace.sites()) {}

  void add_lane(spool::Lane& lane) { sources_.push_front({.lane = &lane}); }
  /// Takes what the lanes hold now, or some of it. False if there was nothing that could be taken.
  bool take_some();
  /// Whether a run has begun, or is about to, that take_some has not yet read from.
  [[nodiscard]] bool has_waiting_run() const { return is_run_new_ || first_waiting_run().has_value(); }
  /// For when the program is gone. Skips runs that were numbered but never written, and adds the calls that were open.
  /// If a thread has called exit, only its own count as unfinished: the others were merely overtaken by the end.
  void take_the_rest(std::optional<Word> exiting_thread = std::nullopt);
  /// Makes the trace complete with what has been taken.
  void finish();

 private:
  struct OpenCall {
    std::uint64_t state = 0;              // as last noted
    std::optional<std::uint64_t> number;  // in the trace, once it is there
  };

  struct Source {
    spool::Lane* lane = nullptr;
    std::uint64_t tail = 0;
    std::uint64_t head = 0;  // as last noted
    std::array<OpenCall, spool::max_open_calls> open_calls;
    Word thread = 0;
    std::optional<spool::Run> waiting_run;  // at the tail
    StoredBlob blob;
    std::vector<StoredBlob> finished_blobs;  // of the call that comes next
  };

  static void note_head(Source& source);
  bool take_to_head(Source& source);
  void take_open_calls(Source& source, bool are_unfinished);
  std::size_t take_calls(Source& source, std::span<const Word> words);
  void take_piece(Source& source, std::span<const Word> message);
  void take_new_site(std::span<const Word> message);
  bool start_next_run();
  [[nodiscard]] std::optional<std::uint64_t> first_waiting_run() const;

  TraceWriter& trace_;
  Symbols symbols_;
  std::list<Source> sources_;  // in the order of their latest runs
  bool is_run_new_ = false;
  std::uint64_t next_run_ = 1;
  Word thread_ = 1;  // which a trace starts on
};

}  // namespace glreel::capture
