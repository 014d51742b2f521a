// For ZSTD_c_literalCompressionMode. A library that lacks it refuses it, and the trace is then only larger.
#define ZSTD_STATIC_LINKING_ONLY
#include "schema/record_writer.h"

#include <sys/mman.h>
#include <xxhash.h>

#include <bit>

#include "schema/columns.h"
#include "schema/limits.h"

namespace glreel {
namespace {

constexpr std::size_t bulk_bytes =
    std::max(limits::part_bytes, limits::chunk_bytes + (max_argument_words + 1) * sizeof(Word));

/// Columns are tried on a large chunk that shrinks by less than this ratio. Where it shrinks more, calls repeat, and
/// reading it as it is takes much less time.
constexpr std::size_t poor_ratio = 4;
constexpr std::size_t least_bytes_for_columns = 1 << 20;
constexpr int chunks_between_trials = 24;

constexpr std::size_t huge_page_bytes = 2 << 20;

/// Asks for huge pages at the end of a buffer, where the bulk lies: faults and misses of the TLB would take a sixth of
/// the time. The start of the bulk stays in small pages, which is all that a small record touches.
class DraftAllocator : public flatbuffers::Allocator {
 public:
  std::uint8_t* allocate(std::size_t size) override {
    auto* end = static_cast<std::uint8_t*>(operator new(rounded(size), alignment)) + rounded(size);
    constexpr std::size_t huge_bytes = bulk_bytes / huge_page_bytes * huge_page_bytes;
    madvise(end - huge_bytes, huge_bytes, MADV_HUGEPAGE);
    return end - size;
  }
  void deallocate(std::uint8_t* start, std::size_t size) override {
    operator delete(start + size - rounded(size), alignment);
  }

 private:
  static constexpr std::align_val_t alignment{huge_page_bytes};
  static std::size_t rounded(std::size_t size) { return (size / huge_page_bytes + 1) * huge_page_bytes; }
};

/// Level 2 remembers enough to find a frame in the one before. On images it costs half as much again for a tenth.
/// Level -5 skips over most bytes in its search: on noisy images that is over twice as fast, for a twentieth more.
int level_for(RecordKind kind, Effort effort) {
  if (kind != RecordKind::part) return 2;
  return effort == Effort::hurried ? -5 : 1;
}

}  // namespace

// Pages that are never written take no memory, so there is room for the most sites that a chunk can have.
RecordDraft::RecordDraft() : builder_(3 * bulk_bytes, new DraftAllocator, true) { clear(); }

void RecordDraft::clear() {
  builder_.Clear();
  std::uint8_t* bytes = nullptr;
  vector_ = builder_.CreateUninitializedVector(bulk_bytes, &bytes).o;
  bulk_ = reinterpret_cast<std::byte*>(bytes);
  size_ = 0;
}

Bytes RecordDraft::cut_short() {
  const auto size = static_cast<flatbuffers::uoffset_t>(builder_.GetSize() - (bulk_bytes - size_));
  flatbuffers::WriteScalar<flatbuffers::uoffset_t>(builder_.GetBufferPointer(), size - sizeof size);
  return std::as_bytes(std::span(builder_.GetBufferPointer(), size));
}

RecordWriter::RecordWriter() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_windowLog, std::countr_zero(limits::chunk_bytes));
  // Negative levels leave it out, and it is all that noise gains from.
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_literalCompressionMode, ZSTD_ps_enable);
}

void RecordWriter::compress(RecordKind kind, Bytes flatbuffer, Effort effort) {
  if (kind != RecordKind::chunk || flatbuffer.size() < least_bytes_for_columns) {
    return compress_as_is(kind, flatbuffer, effort);
  }
  const bool is_trial_due = chunks_until_trial_ == 0;
  if (!is_trial_due) --chunks_until_trial_;
  if (!is_trial_due && have_columns_won_) return compress_in_columns(flatbuffer);
  compress_as_is(kind, flatbuffer, effort);
  const std::uint32_t plain_size = header_.stored_size;
  if (!is_trial_due || plain_size < flatbuffer.size() / poor_ratio) return;
  compress_in_columns(flatbuffer);
  have_columns_won_ = header_.stored_size < plain_size - plain_size / 16;
  chunks_until_trial_ = chunks_between_trials;
  if (header_.stored_size > plain_size) compress_as_is(kind, flatbuffer, effort);
}

void RecordWriter::compress_in_columns(Bytes chunk) {
  const std::span words(reinterpret_cast<const Word*>(chunk.data()), chunk.size() / sizeof(Word));
  to_columns(words, flatbuffers::GetSizePrefixedRoot<fb::Chunk>(chunk.data())->calls()->data() - words.data(),
             columns_);
  compress_as_is(RecordKind::chunk_in_columns, std::as_bytes(std::span(columns_)), Effort::usual);
}

void RecordWriter::compress_as_is(RecordKind kind, Bytes bytes, Effort effort) {
  const int level = level_for(kind, effort);
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, level);
  // Shorter matches than this are mostly chance.
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_minMatch, level < 0 ? 7 : 0);
  if (const std::size_t needed = ZSTD_compressBound(bytes.size()); needed > room_) {
    room_ = std::bit_ceil(needed);
    stored_ = std::make_unique_for_overwrite<std::byte[]>(sizeof header_ + room_);  // NOLINT(*-c-arrays)
  }
  std::byte* body = stored_.get() + sizeof header_;
  const std::size_t size = ZSTD_compress2(compressor_.get(), body, room_, bytes.data(), bytes.size());
  if (ZSTD_isError(size)) throw Error(std::string("cannot compress the trace: ") + ZSTD_getErrorName(size));
  header_ = {XXH3_64bits(body, size), kind, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(bytes.size()),
             0};
}

std::uint64_t RecordWriter::write(const File& file, std::uint64_t offset) {
  header_.header_checksum = checksum_of(header_, offset);
  std::memcpy(stored_.get(), &header_, sizeof header_);
  file.write(offset, {stored_.get(), sizeof header_ + header_.stored_size});
  return end_of(offset, header_);
}

}  // namespace glreel
