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
  void add_event(Call event);

  fb::IndexT index_;
  ObjectCensus census_;
  std::size_t placed_ = 0;
  std::uint64_t calls_in_chunk_ = 0;
  std::vector<std::uint32_t> chunk_counts_ = std::vector<std::uint32_t>(command_count);
  std::map<std::string, std::uint64_t> counts_;
  std::map<std::string, std::uint64_t> unsupported_;
};

}  // namespace glreel
