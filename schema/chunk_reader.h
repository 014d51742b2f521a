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

  [[nodiscard]] Calls calls() const { return {words, &blobs}; }
};

class ChunkReader {
 public:
  explicit ChunkReader(const File& file) : records_(file) {}

  std::shared_ptr<const Chunk> read(const fb::ChunkEntry& entry);

 private:
  Blob read_blob(const fb::Blob& blob, std::int64_t room);
  Blob read_part(std::uint64_t offset);

  RecordReader records_;
  // Parts that were used lately, the latest first: a static array is a blob of every frame.
  std::list<std::pair<std::uint64_t, Blob>> recent_;
  std::unordered_map<std::uint64_t, decltype(recent_)::iterator> recent_by_offset_;
  std::size_t recent_bytes_ = 0;
};

}  // namespace glreel
