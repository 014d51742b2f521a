// A damaged file never gives a wrong answer in silence, and text from a trace never acts on a terminal.
#include <gmock/gmock.h>

#include <random>

#include "schema/call_stream.h"
#include "schema/record_writer.h"
#include "tests/support/scratch.h"
#include "tests/support/script.h"
#include "tests/support/seed.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;

class Damaged : public Scratch {
 protected:
  /// Writes the file again with a changed index, under right checksums.
  void change_index(const std::function<void(flatbuffers::FlatBufferBuilder&, fb::IndexT&)>& change) const {
    fb::IndexT index = Trace(at("a.reel")).index();
    flatbuffers::FlatBufferBuilder builder;
    change(builder, index);
    if (builder.GetSize() == 0) builder.FinishSizePrefixed(fb::Index::Pack(builder, &index));
    const File file(at("a.reel"), O_RDWR);
    Trailer trailer;
    ASSERT_TRUE(read_object(file, file.status().st_size - sizeof trailer, trailer));
    file.truncate(trailer.index_offset);
    RecordWriter writer;
    writer.compress(RecordKind::index, std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
    file.write(writer.write(file, trailer.index_offset), bytes_of(trailer));
  }

  void expect_rebuilt_index() const {
    const Outcome info = run("ulimit -t 30 -d 1500000 && glreel info --json a.reel");
    EXPECT_EQ(info.status, 3) << info.err;
    EXPECT_EQ(Json::parse(info.out)["frames"], 4);
  }
};

TEST_F(Damaged, FileGivesTheRightAnswerOrSaysSo) {
  record(scene("fixture"));
  const std::string whole = read_file(at("a.reel"));
  const std::array<std::string, 5> commands = {
      "glreel info --json b.reel", "glreel dump --sources b.reel", "glreel draws b.reel --frame 2",
      "glreel diagnose --json b.reel",
      "rm -rf p && glreel replay --headless --snapshots p b.reel >/dev/null && cat p/* | cksum"};
  write_file(at("b.reel"), whole);
  std::vector<Outcome> right;
  right.reserve(commands.size());
  for (const std::string& command : commands) right.push_back(run(command));
  std::mt19937 random(property_seed());
  for (std::size_t trial = 0; trial < 100; ++trial) {
    std::string damaged = whole;
    const std::size_t offset = random() % whole.size();
    if (trial % 4 == 0) damaged.resize(offset);
    if (trial % 4 != 0) damaged[offset] = static_cast<char>(damaged[offset] ^ 1 << random() % 8);
    write_file(at("b.reel"), damaged);
    const std::size_t which = trial % commands.size();
    const Outcome outcome = run(commands.at(which));
    SCOPED_TRACE(commands.at(which) + ", at byte " + std::to_string(offset) + ": " + outcome.err);
    if (outcome.status == 3) {
      EXPECT_THAT(outcome.err, HasSubstr("damaged in frame"));
    } else if (outcome.status == 2) {
      EXPECT_LT(offset, 200) << "only the header can make a file unusable";
    } else {
      EXPECT_EQ(outcome.status, right[which].status);
      EXPECT_EQ(outcome.out, right[which].out);
    }
  }
}

TEST_F(Damaged, IndexThatClaimsEndlessFramesIsRebuilt) {
  record(scene("fixture"));
  change_index([](auto& /*builder*/, fb::IndexT& index) { index.frames = index.calls = std::uint64_t{1} << 60; });
  expect_rebuilt_index();
}

TEST_F(Damaged, IndexWhoseTextsAreAllOneIsRebuilt) {
  record(scene("fixture"));
  change_index([](flatbuffers::FlatBufferBuilder& builder, fb::IndexT& /*index*/) {
    const auto texts = builder.CreateVector(std::vector(100'000, builder.CreateString(std::string(1 << 20, 'x'))));
    fb::IndexBuilder index(builder);
    index.add_texts(texts);
    builder.FinishSizePrefixed(index.Finish());
  });
  expect_rebuilt_index();
}

TEST_F(Damaged, TextStaysText) {
  // Clears the screen, sets the title, goes back over the line, has the one-byte form of ESC [, and is no UTF-8.
  const std::string evil = "A\x1b[2J\x1b]0;title\a\r\xc2\x9b\x9b\xff{}%n";
  const Words text = payload(evil + '\0');
  {
    Script script(at("a.reel"), 24, evil);
    script.writer().sites() = {{{1, 1, 1, 1, 5, 0}, {1, 1, 1, 0, 0, 1}, {1, 1, 0, 0, 0, 2}}, {"", evil}};
    script.add(Command::glClear, {GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT});
    script.add(Command::describeDriver, text + text);
    script.add(Command::unsupported, text);
    script.add(Command::glPushDebugGroup, Words{GL_DEBUG_SOURCE_APPLICATION, 0, ~Word{0}} + text);
    script.add(Command::glCreateProgram, {1});
    script.add(Command::glCreateShader, {GL_VERTEX_SHADER, 2});
    const std::string source = "void main() { gl_Position = gl_FrontColor = gl_Vertex; } /* " + evil + " */";
    const auto length = static_cast<Word>(source.size());
    const std::string stored = std::string(reinterpret_cast<const char*>(&length), sizeof length) + source + '\0';
    script.add(Command::glShaderSource, Words{2, 1} + payload(stored) + Words{payload_tag::null});
    script.add(Command::glCompileShader, {2});
    script.add(Command::glAttachShader, {1, 2});
    script.add(Command::glLinkProgram, {1});
    script.add(Command::glObjectLabel, Words{GL_PROGRAM, 1, ~Word{0}} + text);
    for (Word site = 0; site < 3; ++site) {
      script.writer().attach_site(site);
      script.add(Command::glUseProgram, {1});
      script.writer().attach_site(site);
      script.add(Command::glBindAttribLocation, Words{7, 0} + text);
      script.writer().attach_site(site);
      script.add(Command::glRecti, {0, 0, 1, 1});
    }
    script.end_frame();
    script.finish();
  }
  Script other(at("b.reel"));
  other.end_frame();
  other.finish();
  for (const std::string command :
       {"info a.reel --all", "dump a.reel --sources", "replay a.reel --verify", "replay a.reel --profile p.json",
        "draws a.reel --frame 0", "state a.reel --frame 0 --draw 0 --all", "vertices a.reel --frame 0 --draw 1",
        "pixel a.reel --frame 0 60 30", "depth a.reel --frame 0", "diagnose a.reel", "diff a.reel b.reel",
        "trim a.reel --frames 0 -o c.reel"}) {
    for (const std::string style : {"", " --json"}) {
      const std::string line = command + style;
      const Outcome outcome = run("glreel " + line);
      const std::string shown = outcome.out + outcome.err;
      SCOPED_TRACE(testing::Message() << line << ": " << testing::PrintToString(shown));
      EXPECT_LE(outcome.status, 1);
      EXPECT_EQ(shown.find_first_of("\x1b\a\r\x9b\xff"), std::string::npos);
      if (!style.empty()) EXPECT_TRUE(Json::accept(outcome.out));
      if (style.empty() && command.starts_with("state")) EXPECT_THAT(shown, HasSubstr("/* A\\x1b[2J"));
    }
  }
  EXPECT_TRUE(Json::accept(read_file(at("p.json"))));
}

}  // namespace
}  // namespace glreel::test
