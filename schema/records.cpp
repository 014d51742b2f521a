#include "schema/records.h"

#include <xxhash.h>

#include <bit>

#include "schema/columns.h"
#include "schema/limits.h"

namespace glreel {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr const char* cut_short = "the file ends too soon";

RecordHeader stored_header(const File& file, std::uint64_t offset) {
  RecordHeader header{};
  if (!read_object(file, offset, header)) throw Damage(cut_short);
  if (header.header_checksum != checksum_of(header, offset)) throw Damage("a record's header fails its checksum");
  if (std::max(header.size, header.stored_size) > limits::record_bytes) throw Damage("a record is over the size limit");
  return header;
}

RecordKind plain_kind(RecordKind kind) { return kind == RecordKind::chunk_in_columns ? RecordKind::chunk : kind; }

std::pair<std::shared_ptr<const void>, std::span<std::byte>> allocate(std::size_t size) {
  const std::shared_ptr memory = std::make_unique_for_overwrite<std::byte[]>(size);  // NOLINT(*-c-arrays)
  return {memory, {memory.get(), size}};
}

std::span<Word> words_of(std::span<std::byte> bytes) {
  return {reinterpret_cast<Word*>(bytes.data()), bytes.size() / sizeof(Word)};
}

}  // namespace

std::uint32_t checksum_of(const RecordHeader& header, std::uint64_t offset) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(&header, offsetof(RecordHeader, header_checksum), offset));
}

RecordReader::RecordReader(const File& file) : file_(file), decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {}

RecordHeader RecordReader::header_at(std::uint64_t offset) const {
  RecordHeader header = stored_header(file_, offset);
  header.kind = plain_kind(header.kind);
  return header;
}

Blob RecordReader::decompress(std::uint64_t offset, RecordKind kind) {
  const RecordHeader header = stored_header(file_, offset);
  if (plain_kind(header.kind) != kind) throw Damage("a record is of the wrong kind");
  stored_.resize(std::max<std::size_t>(stored_.size(), header.stored_size));
  if (!file_.read(offset + sizeof header, {stored_.data(), header.stored_size})) throw Damage(cut_short);
  if (XXH3_64bits(stored_.data(), header.stored_size) != header.checksum) throw Damage("a record fails its checksum");
  const auto [memory, bytes] = allocate(header.size);
  if (ZSTD_decompressDCtx(decompressor_.get(), bytes.data(), bytes.size(), stored_.data(), header.stored_size) !=
      header.size) {
    throw Damage("a record cannot be decompressed");
  }
  if (header.kind != RecordKind::chunk_in_columns) return {memory, bytes};
  const std::span columns = words_of(bytes);
  const auto [chunk_memory, chunk] =
      allocate((columns.size() - std::min(columns.size(), columns_extra_words)) * sizeof(Word));
  from_columns(columns, words_of(chunk));
  return {chunk_memory, chunk};
}

}  // namespace glreel
