// Writes a trace, in memory that does not grow with its length (but for 24 bytes of index a chunk).
#pragma once

#include <map>
#include <set>
#include <vector>

#include "schema/index_builder.h"
#include "schema/limits.h"
#include "schema/record_queue.h"

namespace glreel {

/// A blob whose bytes are on their way into the file.
struct StoredBlob {
  Word id = 0;
  std::size_t size = 0;
  std::vector<LaterPlacement> parts;
  std::unique_ptr<RecordDraft> open_part;
};

struct SiteTable {
  std::vector<fb::Site> sites;
  std::vector<std::string> texts = {""};
};

/// A failure to write is thrown by a later call than the one that caused it, by flush() or finish() at the latest.
class TraceWriter {
 public:
  TraceWriter(File file, const std::string& program);

  /// Adds to the end of a blob. A part that was stored before is not stored again.
  void add_bytes(StoredBlob& blob, Bytes bytes);
  /// For the call that is appended next.
  void attach(StoredBlob blob);
  /// Likewise. The site is a position in sites().
  void attach_site(Word site) {
    chunk_.call_sites.push_back(static_cast<Word>(index_.calls_in_chunk() - last_sited_));
    chunk_.call_sites.push_back(site);
    last_sited_ = index_.calls_in_chunk();
  }
  SiteTable& sites() { return sites_; }
  /// Copies a call of another trace, with its blobs.
  void copy(Call call);
  /// Takes some calls from the start of `words`, and returns how many words they make: 0 if no call is there.
  std::size_t append(std::span<const Word> words);
  /// Quicker, for words that are known to be one call.
  void append_call(std::span<const Word> call) {
    index_.add_call(call);
    store(call);
  }
  /// How many have been appended.
  [[nodiscard]] std::uint64_t calls() const { return index_.calls() + index_.calls_in_chunk(); }
  /// The program has ended inside of that call.
  void mark_unfinished(std::uint64_t call);
  /// For the blobs that follow.
  void set_effort(Effort effort) { effort_ = effort; }
  /// Enters the records that have been written into the index and the sizes, and throws if one could not be.
  void account();
  /// Writes the calls that are waiting.
  void flush();
  /// Makes the file a complete trace. More may be added; then it has to be finished again.
  void finish();

  [[nodiscard]] const File& file() const { return file_; }

 private:
  using Hash = std::pair<std::uint64_t, std::uint64_t>;

  /// All of a chunk but its calls.
  struct ChunkTables {
    std::uint64_t first_call = 0;
    std::uint64_t first_frame = 0;
    std::vector<Command> commands;
    std::vector<std::pair<Word, std::vector<LaterPlacement>>> blobs;
    std::vector<Word> call_sites;
  };

  static Bytes finish_chunk(RecordDraft& draft, const ChunkTables& chunk);
  LaterPlacement write(RecordKind kind, std::unique_ptr<RecordDraft> draft, RecordQueue::Finish finish);
  void store(std::span<const Word> calls) {
    calls_->append(std::as_bytes(calls));
    if (calls_->bulk().size() >= limits::chunk_bytes || blob_bytes_ >= limits::chunk_blob_bytes) end_chunk();
  }
  void end_part(StoredBlob& blob);
  void end_chunk();
  void remove_index();

  File file_;
  RecordQueue queue_{file_, sizeof(Preamble)};
  std::deque<std::pair<RecordKind, LaterPlacement>> unaccounted_;
  std::optional<std::uint64_t> index_offset_;  // while the file ends with an index
  Effort effort_ = Effort::usual;
  IndexBuilder index_;
  std::unique_ptr<RecordDraft> calls_ = queue_.new_draft();
  ChunkTables chunk_;
  std::size_t blob_bytes_ = 0;
  std::uint64_t last_sited_ = 0;  // counted in the chunk
  // When the newer is full, the older is forgotten.
  std::map<Hash, LaterPlacement> newer_parts_, older_parts_;
  SiteTable sites_;
  std::set<std::uint64_t> unfinished_calls_;
  fb::SizesT sizes_;
};

}  // namespace glreel
