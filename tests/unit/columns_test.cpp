#include "schema/columns.h"

#include <fcntl.h>

#include <cmath>
#include <random>

#include "schema/call_stream.h"
#include "schema/trace_writer.h"
#include "tests/support/calls.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

constexpr std::size_t table_words = 5;

/// Some words, then calls of any command and length.
Words random_chunk(std::mt19937& random) {
  Words words(table_words, 77);
  for (int call = 0; call < 40; ++call) {
    const std::size_t count = random() % 12;
    words.push_back(call_header(random() % 5 * 128, count));
    std::generate_n(std::back_inserter(words), count, std::ref(random));
  }
  return words;
}

TEST(Columns, GiveBackEveryBit) {
  std::mt19937 random(11);
  Words columns;
  for (int trial = 0; trial < 50; ++trial) {
    const Words chunk = random_chunk(random);
    to_columns(chunk, table_words, columns);
    Words restored(chunk.size());
    from_columns(columns, restored);
    ASSERT_EQ(restored, chunk);
  }
}

TEST(Columns, ThatDoNotFitAreRefusedAndWriteNothingOutside) {
  std::mt19937 random(12);
  const Words chunk = random_chunk(random);
  Words columns;
  to_columns(chunk, table_words, columns);
  // The two counts, and the first call's header.
  for (const std::size_t place : {std::size_t{0}, std::size_t{1}, columns_extra_words + table_words}) {
    Words changed = columns;
    changed[place] += 0x7000'0000;
    Words restored(chunk.size() + 1, 99);
    EXPECT_THROW(from_columns(changed, std::span(restored).first(chunk.size())), Damage) << place;
    EXPECT_EQ(restored.back(), 99);
  }
  Words shorter(chunk.size() - 1);
  EXPECT_THROW(from_columns(columns, shorter), Damage);
}

class SmoothMesh : public Scratch {};

TEST_F(SmoothMesh, IsStoredInLessThanHalfThoughNoVertexRepeats) {
  Words words;
  for (int vertex = 0; vertex < 100'000; ++vertex) {
    words.push_back(call_header(number(Command::glVertex3f), 3));
    for (const double axis : {1.0, 1.3, 1.7})
      words.push_back(std::bit_cast<Word>(static_cast<float>(3 + std::sin(vertex * axis / 999))));
  }
  TraceWriter writer(File(at("a.reel"), O_WRONLY | O_CREAT), "");
  ASSERT_EQ(writer.append(words), words.size());
  writer.finish();
  EXPECT_LT(std::filesystem::file_size(at("a.reel")), 100'000 * 6);
  const Trace trace(at("a.reel"));
  CallStream stream(trace);
  ASSERT_TRUE(stream.next());
  EXPECT_TRUE(std::ranges::equal(stream.chunk()->words, words));
}

}  // namespace
}  // namespace glreel::test
