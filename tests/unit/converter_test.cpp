#include "replay/batch/converter.h"

#include <gmock/gmock.h>

#include "tests/support/calls.h"

namespace glreel::test {
namespace {

using testing::ElementsAre;

Words floats(Command command, std::initializer_list<float> values) {
  Words arguments;
  for (const float value : values) arguments.push_back(word(value));
  return call(command, arguments);
}

Words block(GLenum mode, const Words& calls) { return call(Command::glBegin, {mode}) + calls + call(Command::glEnd); }

Words points(unsigned count) {
  Words calls;
  for (unsigned point = 0; point < count; ++point)
    calls = calls + floats(Command::glVertex2f, {static_cast<float>(point), 0});
  return calls;
}

replay::Batches convert(const Words& calls) {
  return replay::convert_blocks(calls, [] { return std::span<const Word>(); });
}

TEST(Converter, WidensEarlierVerticesWithGlsDefaults) {
  const Words calls = floats(Command::glColor4f, {1, 2, 3, 0.5F}) +
                      block(GL_POINTS, floats(Command::glVertex2f, {7, 8}) + call(Command::glColor3ub, {255, 0, 51}) +
                                           floats(Command::glVertex3f, {4, 5, 6}) + points(replay::least_run_calls));
  const replay::Batches batches = convert(calls);
  ASSERT_EQ(batches.runs.size(), 1);
  EXPECT_THAT(std::vector(batches.vertices.begin(), batches.vertices.begin() + 14),
              ElementsAre(7, 8, 0, 1, 2, 3, 0.5F, 4, 5, 6, 1, 0, 0.2F, 1));
  EXPECT_THAT(batches.last_values, ElementsAre(ElementsAre(1, 0, 0.2F, 1)));
  EXPECT_EQ(batches.runs[0].aspects,
            replay::aspect::mode(GL_POINTS) | replay::aspect::byte_colors | replay::aspect::inherited_values);
}

TEST(Converter, LeavesABlockThatNeedsAValueWhichOnlyTheDriverKnows) {
  const Words calls = block(GL_POINTS, points(replay::least_run_calls) + floats(Command::glNormal3f, {0, 1, 0}));
  EXPECT_TRUE(convert(calls).runs.empty());
  const Words twice = calls + calls;
  EXPECT_EQ(convert(twice).runs.at(0).begin, &twice[calls.size()]);
  const Words parted = calls + call(Command::glPopAttrib) + calls;
  EXPECT_TRUE(convert(parted).runs.empty());
}

TEST(Converter, JoinsWholePrimitivesAndKeepsOtherBlocksApart) {
  const replay::Batches batches =
      convert(block(GL_TRIANGLES, {}) + block(GL_TRIANGLES, points(101)) + block(GL_TRIANGLES, points(100)) +
              block(GL_LINE_LOOP, points(100)) + block(GL_LINE_LOOP, points(4)));
  EXPECT_THAT(batches.modes, ElementsAre(GL_TRIANGLES, GL_LINE_LOOP, GL_LINE_LOOP));
  EXPECT_THAT(batches.firsts, ElementsAre(0, 198, 298));
  EXPECT_THAT(batches.counts, ElementsAre(198, 100, 4));
  EXPECT_THAT(std::vector(&batches.vertices[196], &batches.vertices[202]), ElementsAre(98, 0, 0, 0, 1, 0));
}

TEST(Converter, LeavesCallsThatHaveNoArrayForm) {
  const Words vertices = points(replay::least_run_calls);
  for (const Words& odd :
       {call(Command::glNormal3b, {1, 2, 3}), call(Command::glEdgeFlag, {0}), call(Command::glColor4x, {1, 2, 3, 4}),
        call(Command::glVertexP2ui, {0, 0}), call(Command::glMultiTexCoord1f, {GL_TEXTURE8, 0}),
        call(Command::glCallList, {1}), call(Command::glVertex3fv, {payload_tag::null})}) {
    EXPECT_TRUE(convert(block(GL_POINTS, odd + vertices)).runs.empty()) << name_of(view(odd).command());
  }
  EXPECT_TRUE(convert(block(GL_PATCHES, vertices)).runs.empty());
  EXPECT_TRUE(convert(call(Command::glBegin, {GL_POINTS}) + vertices).runs.empty());
}

}  // namespace
}  // namespace glreel::test
