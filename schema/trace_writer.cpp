#include "schema/trace_writer.h"

#include <xxhash.h>

#include "schema/limits.h"

namespace glreel {
namespace {

constexpr std::size_t chunk_words = limits::chunk_bytes / sizeof(Word);
/// Parts are remembered in sets of a table with a fixed size; the oldest of a full set is forgotten.
constexpr std::size_t known_sets = 1 << 14;
constexpr std::size_t parts_in_set = 4;

}  // namespace

TraceWriter::TraceWriter(File file, const std::string& program)
    : file_(std::move(file)), builder_(limits::chunk_bytes + (1 << 20)) {
  calls_.reserve(chunk_words + max_argument_words + 1);
  file_.truncate(0);
  file_.write(0, bytes_of(Preamble{}));
  write(RecordKind::header, fb::CreateHeaderDirect(builder_, program.c_str(), "glreel " GLREEL_VERSION));
}

template <typename Table>
std::uint64_t TraceWriter::write(RecordKind kind, flatbuffers::Offset<Table> root) {
  builder_.FinishSizePrefixed(root);
  records_.compress(kind, builder_);
  builder_.Clear();
  return write(records_);
}

std::uint64_t TraceWriter::write(RecordWriter& record) {
  if (std::exchange(is_finished_, false)) file_.truncate(end_);
  return std::exchange(end_, record.write(file_, end_));
}

TraceWriter::Slot& TraceWriter::free_slot() {
  Slot& slot = slots_.at(older_slot_);
  older_slot_ = (older_slot_ + 1) % slots_.size();
  if (slot.compressed.valid()) {
    slot.compressed.get();
    const std::uint64_t offset = write(slot.record);
    index_.place_chunk(offset);
    sizes_.stored_chunks += end_ - offset;
    slot.builder.Clear();
  }
  return slot;
}

void TraceWriter::add_part(StoredBlob& blob, Bytes bytes) {
  const XXH128_hash_t digest = XXH3_128bits(bytes.data(), bytes.size());
  const std::array<std::uint64_t, 2> hash = {digest.low64, digest.high64};
  known_parts_.resize(known_sets * parts_in_set);
  const auto set = std::span(known_parts_).subspan(hash[0] % known_sets * parts_in_set, parts_in_set);
  auto known = std::ranges::find(set, hash, &KnownPart::hash);
  if (known == set.end()) {
    // Earlier calls go first, in case the disk fills up.
    write_ended_chunks();
    const auto stored = builder_.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    known = std::ranges::min_element(set, {}, &KnownPart::offset);
    *known = {hash, write(RecordKind::part, fb::CreatePart(builder_, stored))};
    sizes_.stored_parts += end_ - known->offset;
  }
  blob.parts.push_back(known->offset);
  blob.size += bytes.size();
}

void TraceWriter::attach(StoredBlob blob) {
  blob_bytes_ += blob.size;
  blobs_.push_back(std::move(blob));
}

std::size_t TraceWriter::append(std::span<const Word> words) {
  if (const auto site = std::exchange(next_site_, std::nullopt)) {
    call_sites_.push_back(static_cast<Word>(index_.calls_in_chunk() - last_sited_));
    call_sites_.push_back(*site);
    last_sited_ = index_.calls_in_chunk();
  }
  const std::size_t taken = index_.add_calls(words, chunk_words - calls_.size());
  calls_.insert(calls_.end(), words.begin(), words.begin() + static_cast<std::ptrdiff_t>(taken));
  if (taken > 0 && (calls_.size() >= chunk_words || blob_bytes_ >= limits::chunk_blob_bytes)) end_chunk();
  return taken;
}

void TraceWriter::copy(Call call) {
  ArgumentReader reader(call);
  for (const ParamInfo& param : call.blobs->empty() ? std::span<const ParamInfo>() : info_of(call.command()).params) {
    const Payload payload = reader.argument(param);
    if (!payload.blob) continue;
    StoredBlob blob{payload.blob->first};
    for (Bytes rest = payload.bytes; !rest.empty(); rest = rest.subspan(std::min(rest.size(), limits::part_bytes))) {
      add_part(blob, rest.first(std::min(rest.size(), limits::part_bytes)));
    }
    attach(std::move(blob));
  }
  append({call.words, call.size()});
}

void TraceWriter::flush() {
  if (!calls_.empty()) end_chunk();
  write_ended_chunks();
}

void TraceWriter::write_ended_chunks() {
  for (std::size_t turn = 0; turn < slots_.size(); ++turn) free_slot();
}

void TraceWriter::end_chunk() {
  Slot& slot = free_slot();
  flatbuffers::FlatBufferBuilder& builder = slot.builder;
  const std::uint64_t first_call = index_.calls();
  const std::uint64_t first_frame = index_.frames();
  std::vector<flatbuffers::Offset<fb::CommandName>> commands;
  for (const Command command : index_.end_chunk()) {
    commands.push_back(
        fb::CreateCommandNameDirect(builder, number(command), name_of(command), signature_of(command).c_str()));
  }
  std::vector<flatbuffers::Offset<fb::Blob>> blobs;
  for (const StoredBlob& blob : blobs_) blobs.push_back(fb::CreateBlobDirect(builder, blob.id, &blob.parts));
  builder.FinishSizePrefixed(
      fb::CreateChunkDirect(builder, first_call, first_frame, &commands, &blobs, &calls_, &call_sites_));
  slot.compressed = std::async(std::launch::async, [&slot] { slot.record.compress(RecordKind::chunk, slot.builder); });
  sizes_.calls += calls_.size() * sizeof(Word);
  sizes_.blobs += blob_bytes_;
  calls_.clear();
  call_sites_.clear();
  last_sited_ = 0;
  blobs_.clear();
  blob_bytes_ = 0;
}

void TraceWriter::finish() {
  flush();
  if (is_finished_) return;
  fb::IndexT whole = index_.index();
  whole.sites = sites_.sites;
  whole.texts = sites_.texts;
  whole.sizes = std::make_unique<fb::SizesT>(sizes_);
  const Trailer trailer{.index_offset = write(RecordKind::index, fb::Index::Pack(builder_, &whole))};
  file_.write(end_, bytes_of(trailer));
  end_ = trailer.index_offset;
  is_finished_ = true;
}

}  // namespace glreel
