#include "schema/records.h"

#include <xxhash.h>

#include <bit>

#include "schema/limits.h"

namespace glreel {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr const char* cut_short = "the file ends too soon";

std::uint32_t checksum_of(const RecordHeader& header, std::uint64_t offset) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(&header, offsetof(RecordHeader, header_checksum), offset));
}

}  // namespace

RecordWriter::RecordWriter() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_windowLog, std::countr_zero(limits::chunk_bytes));
}

void RecordWriter::compress(RecordKind kind, const flatbuffers::FlatBufferBuilder& finished) {
  // Level 2 remembers enough to find a frame in the one before. On images it costs half as much again for a tenth.
  ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, kind == RecordKind::part ? 1 : 2);
  const std::size_t room = ZSTD_compressBound(finished.GetSize());
  stored_.resize(std::max(stored_.size(), sizeof(RecordHeader) + room));
  std::byte* body = stored_.data() + sizeof(RecordHeader);
  const std::size_t size =
      ZSTD_compress2(compressor_.get(), body, room, finished.GetBufferPointer(), finished.GetSize());
  if (ZSTD_isError(size)) throw Error(std::string("cannot compress the trace: ") + ZSTD_getErrorName(size));
  header_ = {XXH3_64bits(body, size), kind, static_cast<std::uint32_t>(size), finished.GetSize(), 0};
}

std::uint64_t RecordWriter::write(const File& file, std::uint64_t offset) {
  header_.header_checksum = checksum_of(header_, offset);
  std::memcpy(stored_.data(), &header_, sizeof header_);
  file.write(offset, {stored_.data(), sizeof header_ + header_.stored_size});
  return end_of(offset, header_);
}

RecordReader::RecordReader(const File& file) : file_(file), decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {}

RecordHeader RecordReader::header_at(std::uint64_t offset) const {
  RecordHeader header{};
  if (!read_object(file_, offset, header)) throw Damage(cut_short);
  if (header.header_checksum != checksum_of(header, offset)) throw Damage("a record's header fails its checksum");
  if (std::max(header.size, header.stored_size) > limits::record_bytes) throw Damage("a record is over the size limit");
  return header;
}

Blob RecordReader::decompress(std::uint64_t offset, RecordKind kind) {
  const RecordHeader header = header_at(offset);
  if (header.kind != kind) throw Damage("a record is of the wrong kind");
  stored_.resize(std::max<std::size_t>(stored_.size(), header.stored_size));
  if (!file_.read(offset + sizeof header, {stored_.data(), header.stored_size})) throw Damage(cut_short);
  if (XXH3_64bits(stored_.data(), header.stored_size) != header.checksum) throw Damage("a record fails its checksum");
  // Slack, in case a driver knows a parameter name that takes more values than parameter_count says.
  constexpr std::size_t slack = 128;
  std::shared_ptr memory = std::make_unique_for_overwrite<std::byte[]>(header.size + slack);  // NOLINT(*-c-arrays)
  std::memset(memory.get() + header.size, 0, slack);
  if (ZSTD_decompressDCtx(decompressor_.get(), memory.get(), header.size, stored_.data(), header.stored_size) !=
      header.size) {
    throw Damage("a record cannot be decompressed");
  }
  return {memory, {memory.get(), header.size}};
}

}  // namespace glreel
