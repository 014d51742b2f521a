#include "schema/trace_writer.h"

#include <xxhash.h>
// Where the library offers it, this picks the widest vector instructions that the processor has.
#if __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace glreel {
namespace {

constexpr std::size_t most_newer_parts = 1 << 15;

}  // namespace

TraceWriter::TraceWriter(File file, const std::string& program) : file_(std::move(file)) {
  // Truncating a file, even an empty one, makes ext4 start to write it out when it is closed.
  if (file_.status().st_size > 0) file_.truncate(0);
  file_.write(0, bytes_of(Preamble{}));
  write(RecordKind::header, queue_.new_draft(), [program](RecordDraft& draft) {
    return draft.finish(fb::CreateHeaderDirect(draft.builder(), program.c_str(), "glreel " GLREEL_VERSION));
  }).get();
}

void TraceWriter::remove_index() {
  if (const auto offset = std::exchange(index_offset_, std::nullopt)) {
    queue_.go_to(*offset);
    file_.truncate(*offset);
  }
}

void TraceWriter::mark_unfinished(std::uint64_t call) {
  remove_index();
  unfinished_calls_.insert(call);
}

LaterPlacement TraceWriter::write(RecordKind kind, std::unique_ptr<RecordDraft> draft, RecordQueue::Finish finish) {
  remove_index();
  account();
  return unaccounted_.emplace_back(kind, queue_.add(kind, effort_, std::move(draft), std::move(finish))).second;
}

void TraceWriter::account() {
  for (; !unaccounted_.empty(); unaccounted_.pop_front()) {
    const auto& [kind, later] = unaccounted_.front();
    if (later.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    const auto [offset, end] = later.get();
    if (kind == RecordKind::part) sizes_.stored_parts += end - offset;
    if (kind != RecordKind::chunk) continue;
    index_.place_chunk(offset);
    sizes_.stored_chunks += end - offset;
  }
}

void TraceWriter::add_bytes(StoredBlob& blob, Bytes bytes) {
  blob.size += bytes.size();
  while (!bytes.empty()) {
    if (!blob.open_part) blob.open_part = queue_.new_draft();
    const std::size_t size = std::min(bytes.size(), limits::part_bytes - blob.open_part->bulk().size());
    blob.open_part->append(bytes.first(size));
    bytes = bytes.subspan(size);
    if (blob.open_part->bulk().size() == limits::part_bytes) end_part(blob);
  }
}

void TraceWriter::end_part(StoredBlob& blob) {
  const Bytes bytes = blob.open_part->bulk();
  const XXH128_hash_t digest = XXH3_128bits(bytes.data(), bytes.size());
  const Hash hash(digest.low64, digest.high64);
  if (newer_parts_.size() == most_newer_parts) older_parts_ = std::exchange(newer_parts_, {});
  newer_parts_.insert(older_parts_.extract(hash));
  LaterPlacement& known = newer_parts_[hash];
  if (known.valid()) {
    queue_.discard(std::move(blob.open_part));
  } else {
    known = write(RecordKind::part, std::move(blob.open_part), [](RecordDraft& draft) {
      return draft.finish(fb::CreatePart(draft.builder(), draft.bulk_vector<std::uint8_t>()));
    });
  }
  blob.parts.push_back(known);
}

void TraceWriter::attach(StoredBlob blob) {
  if (blob.open_part) end_part(blob);
  blob_bytes_ += blob.size;
  chunk_.blobs.emplace_back(blob.id, std::move(blob.parts));
}

std::size_t TraceWriter::append(std::span<const Word> words) {
  const std::size_t taken = index_.add_calls(words, (limits::chunk_bytes - calls_->bulk().size()) / sizeof(Word));
  if (taken > 0) store(words.first(taken));
  return taken;
}

void TraceWriter::copy(Call call) {
  ArgumentReader reader(call);
  for (const ParamInfo& param : call.blobs->empty() ? std::span<const ParamInfo>() : info_of(call.command()).params) {
    const Payload payload = reader.argument(param);
    if (!payload.blob) continue;
    StoredBlob blob{payload.blob->first};
    add_bytes(blob, payload.bytes);
    attach(std::move(blob));
  }
  append_call({call.words, call.size()});
}

void TraceWriter::flush() {
  if (!calls_->bulk().empty()) end_chunk();
  queue_.drain();
  account();
}

Bytes TraceWriter::finish_chunk(RecordDraft& draft, const ChunkTables& chunk) {
  const auto calls = draft.bulk_vector<Word>();
  flatbuffers::FlatBufferBuilder& builder = draft.builder();
  std::vector<flatbuffers::Offset<fb::CommandName>> commands;
  for (const Command command : chunk.commands) {
    commands.push_back(
        fb::CreateCommandNameDirect(builder, number(command), name_of(command), signature_of(command).c_str()));
  }
  std::vector<flatbuffers::Offset<fb::Blob>> blobs;
  for (const auto& [id, parts] : chunk.blobs) {
    std::vector<std::uint64_t> offsets;
    for (const LaterPlacement& part : parts) offsets.push_back(part.get().offset);
    blobs.push_back(fb::CreateBlobDirect(builder, id, &offsets));
  }
  return draft.finish(fb::CreateChunk(builder, chunk.first_call, chunk.first_frame, builder.CreateVector(commands),
                                      builder.CreateVector(blobs), calls, builder.CreateVector(chunk.call_sites)));
}

void TraceWriter::end_chunk() {
  sizes_.calls += calls_->bulk().size();
  sizes_.blobs += std::exchange(blob_bytes_, 0);
  ChunkTables ended = std::exchange(chunk_, {});
  ended.first_call = index_.calls();
  ended.first_frame = index_.frames();
  ended.commands = index_.end_chunk();
  chunk_.call_sites.reserve(ended.call_sites.size());
  last_sited_ = 0;
  write(RecordKind::chunk, std::move(calls_),
        [ended = std::move(ended)](RecordDraft& draft) { return finish_chunk(draft, ended); });
  calls_ = queue_.new_draft();
}

void TraceWriter::finish() {
  flush();
  if (index_offset_) return;
  fb::IndexT whole = index_.index();
  whole.sites = sites_.sites;
  whole.texts = sites_.texts;
  whole.unfinished_calls.assign(unfinished_calls_.begin(), unfinished_calls_.end());
  whole.sizes = std::make_unique<fb::SizesT>(sizes_);
  const Placement placement = write(RecordKind::index, queue_.new_draft(), [&whole](RecordDraft& draft) {
                                return draft.finish(fb::Index::Pack(draft.builder(), &whole));
                              }).get();
  file_.write(placement.end, bytes_of(Trailer{.index_offset = placement.offset}));
  index_offset_ = placement.offset;
}

}  // namespace glreel
