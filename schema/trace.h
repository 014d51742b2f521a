// An open trace. Opening reads the header and the index, so it takes the same time at any length.
#pragma once

#include <optional>
#include <string>

#include "schema/command.h"
#include "schema/error.h"
#include "schema/file.h"
#include "schema/trace_generated.h"

namespace glreel {

/// Whether a command occurs anywhere in the trace.
bool uses(const fb::IndexT& index, Command command);

class Trace {
 public:
  /// Throws Error if the file is no usable trace. A trace that has lost its index is read through to rebuild it.
  explicit Trace(const std::filesystem::path& path);

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] const fb::HeaderT& header() const { return header_; }
  [[nodiscard]] const fb::IndexT& index() const { return index_; }
  /// Why the index had to be rebuilt. It then covers the part before the damage.
  [[nodiscard]] const std::optional<std::string>& damage() const { return damage_; }
  /// The position in the index of the chunk in which a frame starts.
  [[nodiscard]] std::size_t first_chunk_of(std::uint64_t frame) const;
  /// Throws Error, with the valid range, if the trace has no such frame.
  void check_frame(std::uint64_t frame) const;
  /// Throws Damage if the index had to be rebuilt.
  void check_whole() const;
  /// The same cause, worded for the user.
  [[nodiscard]] Damage damage_in(std::uint64_t frame, std::string_view cause) const;

 private:
  bool read_index();
  void rebuild_index(std::uint64_t offset);

  File file_;
  fb::HeaderT header_;
  fb::IndexT index_;
  std::optional<std::string> damage_;
};

}  // namespace glreel
