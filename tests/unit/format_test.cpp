#include <fcntl.h>
#include <gmock/gmock.h>

#include <random>

#include "schema/call_stream.h"
#include "schema/limits.h"
#include "schema/trace_writer.h"
#include "tests/support/calls.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Format : public Scratch {
 protected:
  [[nodiscard]] TraceWriter start() const { return {File(path, O_WRONLY | O_CREAT), "a program"}; }

  static void append(TraceWriter& writer, std::span<const Word> words) {
    while (!words.empty()) words = words.subspan(writer.append(words));
  }

  /// Frames of random vertices. Returns their words.
  Words write_frames(int frames, int vertices, bool flushes = false) {
    TraceWriter writer = start();
    Words all;
    for (int frame = 0; frame < frames; ++frame) {
      const std::size_t start = all.size();
      for (int vertex = 0; vertex < vertices; ++vertex)
        all = std::move(all) + call(Command::glVertex2i, {any(), any()});
      all = std::move(all) + call(Command::swapBuffers, {1});
      append(writer, std::span(all).subspan(start));
      if (flushes) writer.flush();
    }
    writer.finish();
    return all;
  }

  void append_upload(TraceWriter& writer, Bytes data) {
    StoredBlob blob{++blobs_};
    writer.add_bytes(blob, data);
    writer.attach(std::move(blob));
    append(writer,
           call(Command::glBufferData, {0x8892, static_cast<Word>(data.size()), 0, payload_tag::blob, blobs_, 0x88E4}));
  }

  /// Up to the damage, if there is any.
  Words read_all(bool& is_damaged) const {
    Words words;
    const Trace trace(path);
    try {
      for (CallStream stream(trace); const auto next = stream.next();)
        words.insert(words.end(), next->words, next->words + next->size());
      is_damaged = false;
    } catch (const Damage&) {
      is_damaged = true;
    }
    return words;
  }

  /// A trace of one chunk, written without TraceWriter.
  void write_chunk(Word id, const char* name, const char* signature, const Words& calls) const {
    start().finish();
    const File file(path, O_RDWR);
    const std::uint64_t offset = end_of(sizeof(Preamble), RecordReader(file).header_at(sizeof(Preamble)));
    flatbuffers::FlatBufferBuilder builder;
    const std::vector commands = {fb::CreateCommandNameDirect(builder, id, name, signature)};
    const std::vector<flatbuffers::Offset<fb::Blob>> blobs;
    builder.FinishSizePrefixed(fb::CreateChunkDirect(builder, 0, 0, &commands, &blobs, &calls));
    RecordWriter record;
    record.compress(RecordKind::chunk, std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
    file.truncate(record.write(file, offset));
  }

  Word any() { return random_(); }
  Words noise(std::size_t bytes) {
    Words words(bytes / 4);
    std::ranges::generate(words, [this] { return any(); });
    return words;
  }

  std::filesystem::path path = at("a.reel");

 private:
  std::mt19937 random_{7};
  Word blobs_ = 0;
};

TEST_F(Format, KeepsEveryBitAcrossChunks) {
  const Words written = write_frames(30, 30'000);
  bool is_damaged = true;
  EXPECT_EQ(read_all(is_damaged), written);
  EXPECT_FALSE(is_damaged);
  const Trace trace(path);
  EXPECT_EQ(trace.header().program, "a program");
  EXPECT_EQ(trace.index().frames, 30);
  EXPECT_EQ(trace.index().calls, 30 * 30'001);
  EXPECT_EQ(trace.index().chunks.size(), 3);
}

TEST_F(Format, StartsAtAnyFrame) {
  for (const bool flushes : {false, true}) {
    const Words written = write_frames(12, 100'000, flushes);
    const Trace trace(path);
    for (std::size_t frame = 0; frame < 12; ++frame) {
      CallStream stream(trace, frame);
      EXPECT_EQ(stream.call_number(), frame * 100'001);
      EXPECT_EQ(stream.next()->words[1], written[frame * 300'002 + 1]);
    }
  }
}

TEST_F(Format, StoresARepeatedBlobOnce) {
  const Words data = noise(limits::part_bytes + 100'000);
  const Bytes bytes = std::as_bytes(std::span(data));
  TraceWriter writer = start();
  for (int upload = 0; upload < 8; ++upload) append_upload(writer, bytes);
  writer.finish();
  EXPECT_LT(std::filesystem::file_size(path), bytes.size() + 10'000);
  const Trace trace(path);
  int uploads = 0;
  for (CallStream stream(trace); const auto next = stream.next(); ++uploads) {
    ArgumentReader reader(*next);
    reader.value<Word>();
    reader.value<std::uint64_t>();
    EXPECT_TRUE(std::ranges::equal(reader.payload().bytes, bytes));
  }
  EXPECT_EQ(uploads, 8);
}

TEST_F(Format, TakesMoreCallsAfterItWasFinished) {
  TraceWriter writer = start();
  for (Word frames = 1; frames <= 3; ++frames) {
    append(writer, call(Command::swapBuffers, {1}));
    writer.finish();
    EXPECT_EQ(Trace(path).index().frames, frames);
    EXPECT_FALSE(Trace(path).damage());
  }
}

TEST_F(Format, NoFlippedByteOrCutGivesWrongCallsInSilence) {
  const Words written = write_frames(3, 5, true);
  const std::string whole = read_file(path);
  std::size_t most_kept = 0;
  for (std::size_t trial = 0; trial < 2 * whole.size(); ++trial) {
    std::string changed = whole;
    const std::size_t position = trial / 2;
    if (trial % 2 == 0) changed.resize(position);
    if (trial % 2 == 1) changed[position] = static_cast<char>(changed[position] ^ 1 << any() % 8);
    write_file(path, changed);
    bool is_damaged = true;
    Words read;
    try {
      read = read_all(is_damaged);
    } catch (const Error&) {
      EXPECT_LT(position, 120) << "only damage to the header makes a trace unusable";
    }
    EXPECT_TRUE(is_damaged) << "byte " << position;
    ASSERT_TRUE(read.size() <= written.size() && std::equal(read.begin(), read.end(), written.begin()))
        << "byte " << position;
    most_kept = std::max(most_kept, read.size());
  }
  EXPECT_EQ(most_kept, written.size()) << "a lost index loses no call";
}

TEST_F(Format, RefusesANewerVersion) {
  write_frames(1, 1);
  std::string content = read_file(path);
  content[8] = format_version + 1;
  write_file(path, content);
  EXPECT_THAT([this] { Trace{path}; }, ThrowsMessage<Error>(HasSubstr("install a newer glreel")));
}

TEST_F(Format, FindsCommandsByNameWhateverTheirNumber) {
  write_chunk(60'000, "glVertex2i", "ww", {60'000 | 2 << 16, 5, 6});
  bool is_damaged = false;
  EXPECT_EQ(read_all(is_damaged), call(Command::glVertex2i, {5, 6}));
}

TEST_F(Format, RefusesCommandsThatItDoesNotKnow) {
  for (const auto& [name, signature] : {std::pair("glFromTheFuture", "w"), std::pair("glEnable", "d")}) {
    write_chunk(1, name, signature, {1 | 1 << 16, 0});
    EXPECT_THAT([this] { Trace{path}; }, ThrowsMessage<Error>(HasSubstr(name)));
  }
}

TEST_F(Format, RefusesCallsThatDoNotFitTheirChunk) {
  write_chunk(1, "glEnable", "w", {1 | 2 << 16, 0});
  EXPECT_EQ(Trace(path).damage(), "a chunk ends inside a call");
  write_chunk(1, "glEnable", "w", {2 | 1 << 16, 0});
  EXPECT_EQ(Trace(path).damage(), "a chunk holds a command that it does not list");
}

TEST(Arguments, AreNeverReadPastTheirCall) {
  EXPECT_THROW(ArgumentReader(view(call(Command::glEnable))).value<Word>(), Damage);
  EXPECT_THROW(ArgumentReader(view(call(Command::glVertex3fv, {12, 0, 0}))).payload(), Damage);
  EXPECT_THROW(ArgumentReader(view(call(Command::glVertex3fv, {payload_tag::blob, 9}))).payload(), Damage);
  EXPECT_THROW((void)ArgumentReader(view(call(Command::glVertex3fv, {8, 100, 0}))).payload().texts(), Damage);
}

}  // namespace
}  // namespace glreel::test
