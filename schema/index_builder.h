// Sums up calls into an index: while a trace is written, and again when its index is lost.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "schema/object_census.h"
#include "schema/trace_generated.h"

namespace glreel {

class IndexBuilder {
 public:
  /// Counts calls up to the first word that starts none, or until `enough` words are taken. Returns how many were.
  std::size_t add_calls(std::span<const Word> words, std::size_t enough);
  /// The same for words that are known to be one call.
  void add_call(std::span<const Word> words) {
    count(words);
    ++calls_in_chunk_;
  }
  /// Ends the chunk that the calls since the last one make, and returns the commands in it.
  std::vector<Command> end_chunk();
  /// For the earliest chunk that has ended and has no offset yet.
  void place_chunk(std::uint64_t offset);

  /// Covers the chunks that have ended.
  [[nodiscard]] fb::IndexT index() const;
  [[nodiscard]] std::uint64_t calls() const { return index_.calls; }
  [[nodiscard]] std::uint64_t calls_in_chunk() const { return calls_in_chunk_; }
  [[nodiscard]] std::uint64_t frames() const { return index_.frames; }

 private:
  static std::array<bool, command_count> notable_commands();
  void count(std::span<const Word> call) {
    // The words come from another core's cache, and each header is found only through the one before.
    __builtin_prefetch(call.data() + 512);
    const unsigned command = command_in(call[0]);
    ++chunk_counts_[command];
    if (is_notable_[command]) add_event(made_up_call(call));
  }
  void add_event(Call event);

  fb::IndexT index_;
  ObjectCensus census_;
  std::size_t placed_ = 0;
  Word latest_context_ = 0;  // that was made current
  std::uint64_t calls_in_chunk_ = 0;
  std::array<bool, command_count> is_notable_ = notable_commands();
  std::array<std::uint32_t, command_count> chunk_counts_{};
  std::map<std::string, std::uint64_t> counts_;
  std::map<std::string, std::uint64_t> unsupported_;
};

}  // namespace glreel
