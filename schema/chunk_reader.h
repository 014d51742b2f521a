// Loads chunks with their blobs, and checks that they hold nothing but whole calls of known commands.
#pragma once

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
  std::int64_t blob_bytes = 0;  // at most, once they are loaded

  [[nodiscard]] Calls calls() const { return {words, &blobs}; }
  void load_blobs() const {
    for (const auto& [id, blob] : blobs) std::ignore = blob.bytes();
  }
};

enum class BlobLoading : bool { at_once, when_used };

class BlobReader;

/// Several threads may read with one reader at a time.
class ChunkReader {
 public:
  explicit ChunkReader(const File& file);

  /// The blobs of a chunk that are loaded when they are used must all be used by one thread.
  [[nodiscard]] std::shared_ptr<const Chunk> read(const fb::ChunkEntry& entry,
                                                  BlobLoading loading = BlobLoading::at_once) const;

 private:
  const File& file_;
  std::shared_ptr<BlobReader> blobs_;
};

}  // namespace glreel
