// Traces that earlier versions wrote. They are never recorded again: whatever changes, they have to go on opening.
#include <gmock/gmock.h>

#include "schema/records.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

const std::filesystem::path& fixtures() {
  static const std::filesystem::path folder = GLREEL_SOURCE_DIR "/tests/fixtures";
  return folder;
}

class Fixture : public Scratch, public testing::WithParamInterface<std::uint32_t> {
 protected:
  Fixture() { std::filesystem::copy(fixtures() / ("format-" + std::to_string(GetParam()) + ".reel"), at("a.reel")); }
};

TEST_P(Fixture, IsOfItsVersion) {
  Preamble preamble;
  std::memcpy(&preamble, read_file(at("a.reel")).data(), sizeof preamble);
  EXPECT_EQ(preamble.version, GetParam());
}

TEST_P(Fixture, ReplaysToItsPictures) {
  for (const std::string way : {"--headless --verify", "--batch"}) {
    const Outcome replay = run("rm -rf pictures && glreel replay a.reel --snapshots pictures " + way);
    EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
    const auto pictures = pictures_in("pictures");
    ASSERT_EQ(pictures.size(), 4);
    // The first is GLFW's empty one.
    for (std::size_t frame = 1; frame < pictures.size(); ++frame)
      EXPECT_TRUE(are_same(pictures[frame], read_png(fixtures() / (std::to_string(frame) + ".png")))) << frame;
  }
}

TEST_P(Fixture, AnswersQuestions) {
  const Json info = ask("info a.reel");
  EXPECT_EQ(info["program"], "scenes");
  EXPECT_EQ(info["calls"], ask("dump a.reel")["calls"].size());
  const Json draws = ask("draws a.reel --frame 3")["draws"];
  ASSERT_EQ(draws.size(), 6);
  EXPECT_EQ(draws[3]["function"], "glDrawElements");
  EXPECT_THAT(draws[3]["source"].get<std::string>(), testing::HasSubstr("tests/scenes/fixture.cpp:"));
}

INSTANTIATE_TEST_SUITE_P(Format, Fixture, testing::Range(1U, format_version + 1), testing::PrintToStringParamName());

}  // namespace
}  // namespace glreel::test
