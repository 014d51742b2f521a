#include "schema/trace.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <thread>

#include "schema/aligned_vectors.h"
#include "schema/chunk_reader.h"
#include "schema/index_builder.h"
#include "schema/limits.h"

namespace glreel {
namespace {

/// When a program is killed, its writer needs a moment longer. One that is still running is not waited for.
bool wait_for_writer(const File& file) {
  using namespace std::chrono_literals;
  for (const auto deadline = std::chrono::steady_clock::now() + 3s; !file.try_lock(LOCK_SH);) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(2ms);
  }
  file.unlock();
  return true;
}

/// The entries of a FlatBuffer can share one text or vector, and each would get its own copy.
void check_unpacked_size(const fb::Index& index) {
  std::size_t bytes = 0;
  const auto add_each = [&bytes](const auto* entries, auto size_of) {
    for (flatbuffers::uoffset_t at = 0; entries && at < entries->size(); ++at) bytes += size_of(*entries->Get(at));
  };
  const auto of_count = [](const fb::Count& count) { return count.name()->size(); };
  add_each(index.commands(), of_count);
  add_each(index.unsupported(), of_count);
  add_each(index.texts(), [](const flatbuffers::String& text) { return text.size() + sizeof(std::string); });
  add_each(index.objects(), [](const fb::Census& census) {
    return census.kind()->size() + flatbuffers::VectorLength(census.examples()) * sizeof(Word);
  });
  if (bytes > 2 * limits::record_bytes) throw Damage("the index is over the size limit");
}

/// Chunks that repeat or overlap, and counts that no chunk could hold, would make the work of reading a small file as
/// large as its author likes.
bool has_plausible_chunks(const fb::IndexT& index) {
  constexpr std::uint64_t most_calls = limits::record_bytes / sizeof(Word);
  const auto follows = [](const fb::ChunkEntry& first, const fb::ChunkEntry& next) {
    const std::uint64_t calls = next.first_call() - first.first_call();
    return next.offset() > first.offset() && calls <= most_calls && next.first_frame() - first.first_frame() <= calls;
  };
  if (index.chunks.empty()) return index.calls == 0 && index.frames == 0;
  return index.chunks[0].first_call() == 0 && index.chunks[0].first_frame() == 0 &&
         std::ranges::adjacent_find(index.chunks, std::not_fn(follows)) == index.chunks.end() &&
         follows(index.chunks.back(), {~std::uint64_t{0}, index.calls, index.frames});
}

constexpr const char* no_trace = "not a glreel trace; make one with: glreel record -- PROGRAM";

/// What a file is that people may take for a trace, by its first bytes, and what to do with it.
const char* tell_apart(const File& file) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kinds = {{
      {"\x1F\x8B", "compressed with gzip; unpack it first, with: gunzip"},
      {"\xFD"
       "7zXZ",
       "compressed with xz; unpack it first, with: unxz"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first, with: unzstd"},
      {"BZh", "compressed with bzip2; unpack it first, with: bunzip2"},
      {"PK\x03\x04", "a zip archive; unpack it first, with: unzip"},
      {"at", "not a glreel trace, but may be apitrace's; convert it with: glreel import"},
  }};
  std::array<char, 8> start{};
  if (!read_object(file, 0, start)) return no_trace;
  const auto* found = std::ranges::find_if(
      kinds, [&](const auto& kind) { return std::string_view(start.data(), start.size()).starts_with(kind.first); });
  return found == kinds.end() ? no_trace : found->second;
}

void check_preamble(const File& file) {
  const std::string path = file.path().string();
  Preamble preamble;
  const bool is_file = S_ISREG(file.status().st_mode);
  if (!is_file || !read_object(file, 0, preamble) || preamble.magic != Preamble{}.magic) {
    throw Error(fmt::format("{} is {}", path, is_file ? tell_apart(file) : no_trace));
  }
  if (preamble.version > format_version) {
    throw Error(fmt::format("{} has format version {}, and this glreel reads up to version {}; install a newer glreel",
                            path, preamble.version, format_version));
  }
  if (preamble.version == 0) throw Damage("its format version is 0");
}

}  // namespace

bool uses(const fb::IndexT& index, Command command) {
  return std::ranges::any_of(index.commands, [command](const auto& used) { return used->name == name_of(command); });
}

Trace::Trace(const std::filesystem::path& path) : file_(path, O_RDONLY) {
  const bool is_written = wait_for_writer(file_);
  std::uint64_t header_end = 0;
  try {
    check_preamble(file_);
    RecordReader records(file_);
    records.read<fb::Header>(sizeof(Preamble), RecordKind::header).table->UnPackTo(&header_);
    header_end = end_of(sizeof(Preamble), records.header_at(sizeof(Preamble)));
  } catch (const Damage& damage) {
    throw Error(fmt::format("{} is damaged at its very start ({}); record it again", path.string(), damage.what()));
  }
  if (read_index()) return;
  rebuild_index(header_end);
  if (!is_written) damage_ = "it is still being recorded";
}

bool Trace::read_index() try {
  Trailer trailer;
  const std::uint64_t trailer_offset = file_.status().st_size - sizeof trailer;
  if (!read_object(file_, trailer_offset, trailer) || trailer.magic != Trailer{}.magic) return false;
  RecordReader records(file_);
  if (end_of(trailer.index_offset, records.header_at(trailer.index_offset)) != trailer_offset) return false;
  const auto [memory, table] = records.read<fb::Index>(trailer.index_offset, RecordKind::index);
  check_alignment(table->chunks());
  check_alignment(table->sites());
  check_alignment(table->unfinished_calls());
  check_unpacked_size(*table);
  table->UnPackTo(&index_);
  // Out of order, each of the unfinished calls would take a chunk to look up.
  return has_plausible_chunks(index_) &&
         std::ranges::adjacent_find(index_.unfinished_calls, std::greater_equal()) == index_.unfinished_calls.end();
} catch (const Damage&) {
  return false;
}

void Trace::rebuild_index(std::uint64_t offset) {
  const RecordReader records(file_);
  ChunkReader chunks(file_);
  IndexBuilder builder;
  try {
    for (RecordHeader header{}; (header = records.header_at(offset)).kind != RecordKind::index;) {
      if (header.kind == RecordKind::chunk) {
        const auto chunk = chunks.read({offset, builder.calls(), builder.frames()});
        builder.add_calls(chunk->words, chunk->words.size());
        builder.end_chunk();
        builder.place_chunk(offset);
      }
      offset = end_of(offset, header);
    }
    damage_ = "its index is unreadable";
  } catch (const Damage& damage) {
    damage_ = damage.what();
  }
  index_ = builder.index();
}

std::size_t Trace::first_chunk_of(std::uint64_t frame) const {
  // A frame starts in the last chunk that begins in an earlier one.
  const auto after = std::ranges::lower_bound(index_.chunks, frame, {}, &fb::ChunkEntry::first_frame);
  return std::max<std::ptrdiff_t>(after - index_.chunks.begin() - 1, 0);
}

Damage Trace::damage_in(std::uint64_t frame, std::string_view cause) const {
  return Damage{
      fmt::format("{} is damaged in frame {} ({}); only what comes before can be used, so copy or record it again",
                  file_.path().string(), frame, cause)};
}

void Trace::check_whole() const {
  if (damage_) throw damage_in(index_.frames, *damage_);
}

void Trace::check_frame(std::uint64_t frame) const {
  if (frame < index_.frames) return;
  check_whole();
  const std::string path = file_.path().string();
  if (index_.frames == 0) throw Error(fmt::format("{} has no frames; see its calls with: glreel dump", path));
  throw Error(fmt::format("{} has no frame {}; choose one from 0 to {}", path, frame, index_.frames - 1));
}

}  // namespace glreel
