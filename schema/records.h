// The framing of a trace: a preamble, records, and a trailer that points at the last of them.
// A record is a size-prefixed FlatBuffer, compressed and checksummed.
#pragma once

#include <zstd.h>

#include <array>
#include <memory>
#include <vector>

#include "schema/call.h"
#include "schema/error.h"
#include "schema/file.h"
#include "schema/trace_generated.h"

namespace glreel {

inline constexpr std::uint32_t format_version = 2;

using Magic = std::array<char, 8>;

struct Preamble {
  Magic magic = {'\x89', 'G', 'L', 'R', 'E', 'E', 'L', '\n'};
  std::uint32_t version = format_version;
};

struct Trailer {
  std::uint64_t index_offset = 0;
  Magic magic = {'R', 'E', 'E', 'L', '-', 'E', 'N', 'D'};
};

/// Only the file tells the last kind apart: RecordReader hands such a record out as a chunk.
enum class RecordKind : std::uint32_t { header = 1, chunk, part, index, chunk_in_columns };

struct RecordHeader {
  std::uint64_t checksum;  // of the stored bytes
  RecordKind kind;
  std::uint32_t stored_size;
  std::uint32_t size;
  std::uint32_t header_checksum;  // of the fields above and the record's offset, so that a record can be skipped safely
};

inline std::uint64_t end_of(std::uint64_t offset, const RecordHeader& header) {
  return offset + sizeof header + header.stored_size;
}

template <typename T>
Bytes bytes_of(const T& object) {
  return std::as_bytes(std::span(&object, 1));
}

template <typename T>
bool read_object(const File& file, std::uint64_t offset, T& object) {
  return file.read(offset, std::as_writable_bytes(std::span(&object, 1)));
}

std::uint32_t checksum_of(const RecordHeader& header, std::uint64_t offset);

/// A verified table, and the memory that holds it.
template <typename Table>
struct Record {
  std::shared_ptr<const void> memory;
  const Table* table;
};

/// Throws Damage for all that is not as it was written.
class RecordReader {
 public:
  explicit RecordReader(const File& file);

  [[nodiscard]] RecordHeader header_at(std::uint64_t offset) const;

  template <typename Table>
  Record<Table> read(std::uint64_t offset, RecordKind kind) {
    const Blob record = decompress(offset, kind);
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(record.bytes.data()), record.bytes.size());
    if (!verifier.VerifySizePrefixedBuffer<Table>(nullptr)) throw Damage("a record is malformed");
    return {record.owner, flatbuffers::GetSizePrefixedRoot<Table>(record.bytes.data())};
  }
  /// Checked against its checksums, but not yet verified.
  Blob decompress(std::uint64_t offset, RecordKind kind);

 private:
  const File& file_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decompressor_;
  std::vector<std::byte> stored_;
};

}  // namespace glreel
