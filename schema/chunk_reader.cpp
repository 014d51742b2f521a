#include "schema/chunk_reader.h"

#include <fmt/format.h>

#include "schema/aligned_vectors.h"
#include "schema/blob_reader.h"
#include "schema/limits.h"

namespace glreel {
namespace {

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

ChunkReader::ChunkReader(const File& file) : file_(file), blobs_(std::make_shared<BlobReader>(file)) {}

std::shared_ptr<const Chunk> ChunkReader::read(const fb::ChunkEntry& entry, BlobLoading loading) const {
  const auto [memory, table] = RecordReader(file_).read<fb::Chunk>(entry.offset(), RecordKind::chunk);
  if (table->first_call() != entry.first_call() || table->first_frame() != entry.first_frame()) {
    throw Damage("a chunk is out of place");
  }
  const std::span<const Word> words(table->calls()->data(), table->calls()->size());
  auto chunk = std::make_shared<Chunk>(Chunk{memory, words, {}, entry.first_call(), entry.first_frame()});
  constexpr auto most_blob_bytes = static_cast<std::int64_t>(limits::chunk_blob_bytes) + 2 * limits::argument_bytes;
  std::size_t part_count = 0;
  for (const fb::Blob* blob : *table->blobs()) {
    check_alignment(blob->parts());
    part_count += blob->parts()->size();
    if (part_count > limits::chunk_parts) throw Damage("a chunk's blobs have more parts than the limit");
    const std::vector<std::uint64_t> parts(blob->parts()->begin(), blob->parts()->end());
    chunk->blob_bytes += blobs_->size_of(parts);
    if (chunk->blob_bytes > most_blob_bytes) throw Damage("a chunk's blobs are over the size limit");
    chunk->blobs[blob->id()] = ChunkBlob([reader = blobs_, parts] { return reader->read(parts); });
  }
  if (const auto* sites = table->call_sites()) chunk->sites.assign(sites->data(), sites->data() + sites->size());
  // Last, because in a hostile record the calls may overlap the tables that were verified.
  check_and_renumber({const_cast<Word*>(words.data()), words.size()}, numbering_of(*table));
  if (loading == BlobLoading::at_once) chunk->load_blobs();
  return chunk;
}

}  // namespace glreel
