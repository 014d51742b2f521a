// Writes a trace, in memory that does not grow with its length (but for 24 bytes of index a chunk).
#pragma once

#include <vector>

#include "schema/index_builder.h"
#include "schema/records.h"

namespace glreel {

/// A blob whose parts are in the file already.
struct StoredBlob {
  Word id = 0;
  std::vector<std::uint64_t> parts;
  std::size_t size = 0;
};

class TraceWriter {
 public:
  TraceWriter(File file, const std::string& program);

  /// Adds up to limits::part_bytes to a blob. Bytes that were stored before are not stored again.
  void add_part(StoredBlob& blob, Bytes bytes);
  /// For the call that is appended next.
  void attach(StoredBlob blob);
  /// Takes some calls from the start of `words`, and returns how many words they make: 0 if no call is there.
  std::size_t append(std::span<const Word> words);
  /// Writes the calls that are waiting.
  void flush();
  /// Makes the file a complete trace. More may be added; then it has to be finished again.
  void finish();

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] fb::IndexT index() const { return index_.index(); }

 private:
  struct KnownPart {
    std::array<std::uint64_t, 2> hash;
    std::uint64_t offset;
  };

  template <typename Table>
  std::uint64_t write(RecordKind kind, flatbuffers::Offset<Table> root);

  File file_;
  std::uint64_t end_ = sizeof(Preamble);  // of the last record that is not an index
  bool is_finished_ = false;
  RecordWriter records_;
  flatbuffers::FlatBufferBuilder builder_;
  IndexBuilder index_;
  std::vector<Word> calls_;
  std::vector<StoredBlob> blobs_;
  std::size_t blob_bytes_ = 0;
  std::vector<KnownPart> known_parts_;
};

}  // namespace glreel
