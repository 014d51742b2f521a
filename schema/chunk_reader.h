// Loads chunks with their blobs, and checks that they hold nothing but whole calls of known commands.
#pragma once

#include <list>
#include <unordered_map>

#include "schema/records.h"

namespace glreel {

struct Chunk {
  std::shared_ptr<const void> memory;
  std::span<const Word> words;  // with this build's command numbers
  Blobs blobs;
  std::uint64_t first_call = 0;
  std::uint64_t first_frame = 0;
  /// For each call whose site is known: how many calls on from the last such, or from the start, and the site.
  std::vector<Word> sites;

  [[nodiscard]] Calls calls() const { return {words, &blobs}; }
};

class BlobReader {
 public:
  explicit BlobReader(const File& file) : records_(file) {}

  /// At most what read() would return.
  [[nodiscard]] std::int64_t size_of(std::span<const std::uint64_t> parts) const;
  Blob read(std::span<const std::uint64_t> parts);

 private:
  Blob read_part(std::uint64_t offset);

  RecordReader records_;
  // Parts that were used lately, the latest first: a static array is a blob of every frame.
  std::list<std::pair<std::uint64_t, Blob>> recent_;
  std::unordered_map<std::uint64_t, decltype(recent_)::iterator> recent_by_offset_;
  std::size_t recent_bytes_ = 0;
};

enum class BlobLoading : bool { at_once, when_used };

class ChunkReader {
 public:
  explicit ChunkReader(const File& file)
      : records_(file), blobs_(file), late_blobs_(std::make_shared<BlobReader>(file)) {}

  /// Blobs that are loaded when they are used must all be used by one thread.
  std::shared_ptr<const Chunk> read(const fb::ChunkEntry& entry, BlobLoading loading = BlobLoading::at_once);

 private:
  RecordReader records_;
  BlobReader blobs_;
  std::shared_ptr<BlobReader> late_blobs_;
};

}  // namespace glreel
