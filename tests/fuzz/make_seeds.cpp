// Writes the first inputs of both fuzzers.
#include <fmt/format.h>

#include <fstream>
#include <random>

#include "schema/columns.h"
#include "schema/trace_writer.h"
#include "tests/fuzz/plain_records.h"
#include "tests/fuzz/use_trace.h"

namespace glreel::test {
namespace {

std::string plain_records(const File& file, bool is_in_columns) {
  std::string plain;
  RecordReader records(file);
  RecordKind kind = RecordKind::header;
  for (std::uint64_t offset = sizeof(Preamble); kind != RecordKind::index;) {
    const RecordHeader header = records.header_at(offset);
    kind = header.kind;
    const Blob record = records.decompress(std::exchange(offset, end_of(offset, header)), kind);
    Bytes bytes = record.bytes;
    std::vector<Word> columns;
    if (kind == RecordKind::chunk && is_in_columns) {
      const std::span words(reinterpret_cast<const Word*>(bytes.data()), bytes.size() / sizeof(Word));
      to_columns(words, flatbuffers::GetSizePrefixedRoot<fb::Chunk>(bytes.data())->calls()->data() - words.data(),
                 columns);
      bytes = std::as_bytes(std::span(columns));
      kind = RecordKind::chunk_in_columns;
    }
    plain.append(record_marker).append(1, static_cast<char>(kind));
    plain.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }
  return plain;
}

/// A copy without blobs and questions, which is quicker to use. Its calls are last in their chunk, as columns need.
File shortened(const Trace& trace) {
  TraceWriter writer(scratch_file(), "fuzz");
  for (CallStream stream(trace); const auto call = stream.next();) {
    const bool has_blob = std::ranges::count(std::span(call->words, call->size()), payload_tag::blob) > 0;
    if (!has_blob && !std::string_view(name_of(call->command())).starts_with("glGet")) writer.copy(*call);
  }
  writer.finish();
  return {writer.file().path(), O_RDONLY};
}

/// From nothing, the fuzzer would for long make calls that are mostly alike.
void write_call_seeds(const std::string& folder) {
  std::mt19937 random(1);
  for (int seed = 0; seed < 3000; ++seed) {
    std::string bytes(300, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    std::ofstream(fmt::format("{}/seed-{}", folder, seed)) << bytes;
  }
}

void write_trace_seeds(const std::string& folder, const Trace& trace) {
  const File short_file = shortened(trace);
  const std::array seeds = {plain_records(trace.file(), false), plain_records(short_file, false),
                            plain_records(short_file, true)};
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
    for (char way = 0; way < ways_to_use; ++way)
      std::ofstream(fmt::format("{}/seed-{}-{:d}", folder, seed, way)) << way << seeds.at(seed);
  }
}

}  // namespace
}  // namespace glreel::test

int main(int argc, char** argv) try {
  if (argc != 4) throw glreel::Error("usage: make_seeds CALLS_FOLDER TRACES_FOLDER TRACE");
  glreel::test::write_call_seeds(argv[1]);
  glreel::test::write_trace_seeds(argv[2], glreel::Trace(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
