// Writes a trace, in memory that does not grow with its length (but for 24 bytes of index a chunk).
#pragma once

#include <future>
#include <vector>

#include "schema/index_builder.h"
#include "schema/limits.h"
#include "schema/records.h"

namespace glreel {

/// A blob whose parts are in the file already.
struct StoredBlob {
  Word id = 0;
  std::vector<std::uint64_t> parts;
  std::size_t size = 0;
};

struct SiteTable {
  std::vector<fb::Site> sites;
  std::vector<std::string> texts = {""};
};

class TraceWriter {
 public:
  TraceWriter(File file, const std::string& program);

  /// Adds up to limits::part_bytes to a blob. Bytes that were stored before are not stored again.
  void add_part(StoredBlob& blob, Bytes bytes);
  /// For the call that is appended next.
  void attach(StoredBlob blob);
  /// Likewise. The site is a position in sites().
  void attach_site(Word site) { next_site_ = site; }
  SiteTable& sites() { return sites_; }
  /// Copies a call of another trace, with its blobs.
  void copy(Call call);
  /// Takes some calls from the start of `words`, and returns how many words they make: 0 if no call is there.
  std::size_t append(std::span<const Word> words);
  /// Writes the calls that are waiting.
  void flush();
  /// Makes the file a complete trace. More may be added; then it has to be finished again.
  void finish();

  [[nodiscard]] const File& file() const { return file_; }

 private:
  struct KnownPart {
    std::array<std::uint64_t, 2> hash;
    std::uint64_t offset;
  };

  /// A chunk is compressed on a thread of its own while the next is gathered.
  struct Slot {
    flatbuffers::FlatBufferBuilder builder{limits::chunk_bytes + (1 << 20)};
    RecordWriter record;
    std::future<void> compressed;
  };

  template <typename Table>
  std::uint64_t write(RecordKind kind, flatbuffers::Offset<Table> root);
  std::uint64_t write(RecordWriter& record);
  void end_chunk();
  void write_ended_chunks();
  /// Waits for the older slot, writes its chunk if it has one, and makes the other the older.
  Slot& free_slot();

  File file_;
  std::uint64_t end_ = sizeof(Preamble);  // of the last record that is not an index
  bool is_finished_ = false;
  RecordWriter records_;
  flatbuffers::FlatBufferBuilder builder_;
  std::array<Slot, 2> slots_;
  std::size_t older_slot_ = 0;
  IndexBuilder index_;
  std::vector<Word> calls_;
  std::vector<StoredBlob> blobs_;
  std::size_t blob_bytes_ = 0;
  std::vector<KnownPart> known_parts_;
  SiteTable sites_;
  std::optional<Word> next_site_;
  std::vector<Word> call_sites_;
  std::uint64_t last_sited_ = 0;  // counted in the chunk
  fb::SizesT sizes_;
};

}  // namespace glreel
