#include "replay/profile/profile.h"

#include <gmock/gmock.h>

#include "tests/support/random_blocks.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Percentile, IsTheNearestRank) {
  const std::vector<double> values = {50, 15, 40, 20, 35};
  for (const auto& [percent, expected] : {std::pair(0, 15), {20, 15}, {21, 20}, {50, 35}, {99, 50}, {100, 50}})
    EXPECT_EQ(replay::percentile(values, percent), expected) << percent;
}

class Profiling : public Scratch {
 protected:
  /// Each of three frames has a block, a rectangle and a list, and a block that is only compiled.
  Profiling() {
    Script script(at("a.reel"));
    RandomBlocks blocks(script, 1, {});
    for (int frame = 0; frame < 3; ++frame) {
      script.add(Command::glNewList, {1, GL_COMPILE});
      blocks.add_block(GL_TRIANGLES, 6, 1);
      script.add(Command::glEndList);
      blocks.add_block(GL_TRIANGLES, 6, 1);
      script.add_floats(Command::glRectf, {0, 0, 1, 1});
      script.add(Command::glCallList, {1});
      script.end_frame();
    }
    script.finish();
  }

  [[nodiscard]] std::vector<Json> events_on(replay::Track track) const {
    std::vector<Json> events;
    const Json file = Json::parse(read_file(at("p.json")));
    for (const Json& event : file["traceEvents"]) {
      if (event["ph"] == "X" && event["tid"] == static_cast<int>(track)) events.push_back(event);
    }
    return events;
  }

  [[nodiscard]] std::vector<std::string> names_on(replay::Track track) const {
    std::vector<std::string> names;
    for (const Json& event : events_on(track)) names.push_back(event["name"]);
    return names;
  }
};

TEST_F(Profiling, RanksDrawsByEachTime) {
  replay::Profile profile(at("p.json"), "a \"program\"");
  for (std::uint64_t call = 0; call < 30; ++call) {
    const auto cost = static_cast<double>(call * 7 % 30);
    profile.add_draw({.call = call, .cpu = {0, cost}, .gpu = {0, 30 - cost}});
  }
  for (const double seconds : {1, 3, 2}) profile.add_full_speed_frame(profile.frame_seconds().size(), seconds);
  profile.finish();
  ASSERT_EQ(profile.by_cpu().size(), 10);
  EXPECT_EQ(profile.by_cpu().front().call, 17);
  EXPECT_EQ(profile.by_cpu().back().cpu.length, 20);
  EXPECT_EQ(profile.by_gpu().front().call, 0);
  EXPECT_EQ(profile.slowest_frame(), 1);
  EXPECT_EQ(events_on(replay::Track::frames).at(2)["ts"], 4e6);
}

TEST_F(Profiling, TimesEachDrawThatRuns) {
  // Under another name llvmpipe is asked for timestamps, as a GPU is.
  for (const std::string setting : {"", "force_gl_renderer=GPU "}) {
    const Json profile = Json::parse(
        must_run(setting + "glreel replay a.reel --frames 1-2 --loop 2 --profile p.json --json"))["profile"];
    EXPECT_EQ(profile["draws"], 6);
    EXPECT_LE(profile["frame_ms"]["p50"], profile["frame_ms"]["max"]);
    EXPECT_THAT(names_on(replay::Track::frames), ElementsAre("frame 1", "frame 2", "frame 1", "frame 2"));
    EXPECT_THAT(names_on(replay::Track::cpu), ElementsAre("glBegin", "glRectf", "glCallList", "frame 1", "glBegin",
                                                          "glRectf", "glCallList", "frame 2"));
    EXPECT_EQ(names_on(replay::Track::gpu).size(), 6);
    const Json calls = ask("dump a.reel")["calls"];
    for (const Json& draw : profile["by_gpu"]) {
      EXPECT_EQ(calls.at(draw["call"].get<std::size_t>())["function"], draw["function"]);
      EXPECT_EQ(calls.at(draw["call"].get<std::size_t>())["frame"], draw["frame"]);
    }
    EXPECT_GT(profile["by_cpu"][0]["cpu_ms"], 0);
    EXPECT_GT(profile["by_gpu"][0]["gpu_ms"], 0);
  }
}

TEST_F(Profiling, PrintsItsFindings) {
  const std::string text = must_run("glreel replay a.reel --headless --profile /dev/null");
  for (const char* part : {"p99", "timed 9 draws", "by CPU time", "by GPU time", "glRectf(0, 0, 1, 1)"})
    EXPECT_THAT(text, HasSubstr(part));
}

TEST_F(Profiling, RefusesAFileThatItMustNotOrCannotWrite) {
  const std::string before = read_file(at("a.reel"));
  for (const std::string file : {"a.reel", "nowhere/p.json", "/dev/full"}) {
    const Outcome outcome = run("glreel replay a.reel --profile " + file);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(file));
  }
  EXPECT_EQ(read_file(at("a.reel")), before);
}

}  // namespace
}  // namespace glreel::test
