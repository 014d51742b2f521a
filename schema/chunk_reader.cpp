#include "schema/chunk_reader.h"

#include <fmt/format.h>

#include "schema/limits.h"

namespace glreel {
namespace {

constexpr std::size_t most_recent_bytes = 24 << 20;
constexpr std::uint16_t unlisted = 0xFFFF;

/// From the chunk's command numbers to this build's.
std::vector<std::uint16_t> numbering_of(const fb::Chunk& chunk) {
  std::vector<std::uint16_t> numbering;
  for (const fb::CommandName* listed : *chunk.commands()) {
    const auto command = find_command(listed->name()->string_view());
    if (!command || !has_trait(*command, trait::supported) || signature_of(*command) != listed->signature()->str()) {
      throw Error(fmt::format("the trace holds {:?} in a form that this glreel does not know; install a newer glreel",
                              listed->name()->str()));
    }
    numbering.resize(std::max<std::size_t>(numbering.size(), listed->id() + 1), unlisted);
    numbering[listed->id()] = number(*command);
  }
  return numbering;
}

void check_and_renumber(std::span<Word> words, const std::vector<std::uint16_t>& numbering) {
  std::size_t position = 0;
  while (position < words.size()) {
    const Word header = words[position];
    const unsigned command = command_in(header) < numbering.size() ? numbering[command_in(header)] : unlisted;
    if (command == unlisted) throw Damage("a chunk holds a command that it does not list");
    if (command != command_in(header)) words[position] = call_header(command, words_in(header) - 1);
    position += words_in(header);
  }
  if (position != words.size()) throw Damage("a chunk ends inside a call");
}

}  // namespace

std::shared_ptr<const Chunk> ChunkReader::read(const fb::ChunkEntry& entry, BlobLoading loading) {
  const auto [memory, table] = records_.read<fb::Chunk>(entry.offset(), RecordKind::chunk);
  if (table->first_call() != entry.first_call() || table->first_frame() != entry.first_frame()) {
    throw Damage("a chunk is out of place");
  }
  const std::span<const Word> words(table->calls()->data(), table->calls()->size());
  auto chunk = std::make_shared<Chunk>(Chunk{memory, words, {}, entry.first_call(), entry.first_frame()});
  auto room = static_cast<std::int64_t>(limits::chunk_blob_bytes) + 2 * limits::argument_bytes;
  for (const fb::Blob* blob : *table->blobs()) {
    const std::vector<std::uint64_t> parts(blob->parts()->begin(), blob->parts()->end());
    room -= blobs_.size_of(parts);
    if (room < 0) throw Damage("a chunk's blobs are over the size limit");
    chunk->blobs[blob->id()] = loading == BlobLoading::at_once
                                   ? ChunkBlob(blobs_.read(parts))
                                   : ChunkBlob([reader = late_blobs_, parts] { return reader->read(parts); });
  }
  if (const auto* sites = table->call_sites()) chunk->sites.assign(sites->data(), sites->data() + sites->size());
  // Last, because in a hostile record the calls may overlap the tables that were verified.
  check_and_renumber({const_cast<Word*>(words.data()), words.size()}, numbering_of(*table));
  return chunk;
}

std::int64_t BlobReader::size_of(std::span<const std::uint64_t> parts) const {
  std::int64_t size = 0;
  for (const std::uint64_t offset : parts) size += records_.header_at(offset).size;
  return size;
}

Blob BlobReader::read(std::span<const std::uint64_t> parts) {
  if (parts.size() == 1) return read_part(parts[0]);
  auto joined = std::make_shared<std::vector<std::byte>>();
  joined->reserve(size_of(parts));
  for (const std::uint64_t offset : parts) {
    const Blob part = read_part(offset);
    joined->insert(joined->end(), part.bytes.begin(), part.bytes.end());
  }
  return {joined, *joined};
}

Blob BlobReader::read_part(std::uint64_t offset) {
  if (const auto found = recent_by_offset_.find(offset); found != recent_by_offset_.end()) {
    recent_.splice(recent_.begin(), recent_, found->second);
    return found->second->second;
  }
  const auto [memory, table] = records_.read<fb::Part>(offset, RecordKind::part);
  Blob part{memory, std::as_bytes(std::span(table->bytes()->data(), table->bytes()->size()))};
  recent_.emplace_front(offset, part);
  recent_by_offset_[offset] = recent_.begin();
  for (recent_bytes_ += part.bytes.size(); recent_bytes_ > most_recent_bytes; recent_.pop_back()) {
    recent_bytes_ -= recent_.back().second.bytes.size();
    recent_by_offset_.erase(recent_.back().first);
  }
  return part;
}

}  // namespace glreel
