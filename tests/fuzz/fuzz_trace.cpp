// Hostile records with right checksums, through the reader and all that follows it.
#include "schema/record_writer.h"
#include "tests/fuzz/plain_records.h"
#include "tests/fuzz/use_trace.h"

namespace glreel::test {
namespace {

void write_records(const File& file, std::string_view rest) {
  static RecordWriter writer;
  file.write(0, bytes_of(Preamble{}));
  std::uint64_t offset = sizeof(Preamble);
  Trailer trailer;
  for (std::size_t start = rest.find(record_marker); start != std::string_view::npos;) {
    rest.remove_prefix(start + record_marker.size());
    start = rest.find(record_marker);
    const std::string_view record = rest.substr(0, start);
    if (record.empty()) break;
    writer.compress(static_cast<RecordKind>(record[0]), std::as_bytes(std::span(record.substr(1))));
    trailer.index_offset = std::exchange(offset, writer.write(file, offset));
  }
  file.write(offset, bytes_of(trailer));
}

}  // namespace
}  // namespace glreel::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace glreel::test;
  if (size == 0) return 0;
  const glreel::File file = scratch_file();
  write_records(file, {reinterpret_cast<const char*>(data), size});
  tolerate_refusal([&] { use_trace(file.path(), data[0]); });
  return 0;
}
