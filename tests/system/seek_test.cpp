#include <gmock/gmock.h>

#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct Case {
  const char* scene;
  std::uint64_t most_drawn;  // of the 39 frames before the one that is sought
};

class Seeking : public Scratch {
 protected:
  std::unique_ptr<replay::Platform> platform = replay::open_headless_platform();
};

class SeekingScene : public Seeking, public testing::WithParamInterface<Case> {};

TEST_P(SeekingScene, EqualsWholeReplayAndDrawsOnlyWhatItMust) {
  record(scene(GetParam().scene) + " 40");
  const Trace trace(at("a.reel"));
  const auto whole = replay_pictures(trace, *platform);
  std::uint64_t drawn = 0;
  EXPECT_THAT(check_seek_and_trim(trace, *platform, whole, {7, 38}, at("b.reel")), IsEmpty());
  EXPECT_THAT(check_seek_and_trim(trace, *platform, whole, {39, 40}, at("b.reel"), &drawn), IsEmpty());
  // Each buffer of a swap chain has to be painted over.
  const std::uint64_t most = GetParam().most_drawn;
  EXPECT_LE(drawn, most == 1 && trace.index().greatest_buffer_age > 1 ? 4 : most);
  EXPECT_GT(count_colors(whole[39].color), 1);
}

INSTANTIATE_TEST_SUITE_P(, SeekingScene,
                         testing::Values(Case{"cleared", 0}, Case{"alternating_alpha", 0}, Case{"trails", 39},
                                         Case{"repainted", 1}, Case{"almost_repainted", 39}, Case{"old_depth", 39},
                                         Case{"old_stencil", 4}, Case{"baked", 2}, Case{"automaton", 39},
                                         Case{"lasting_state", 0}, Case{"streaming", 0}, Case{"failed_bind", 39},
                                         Case{"accumulation", 39}, Case{"front_and_back", 39},
                                         Case{"shared_contexts", 39}, Case{"listed_buffers", 0},
                                         Case{"listed_elements", 39}, Case{"persistent_mappings", 0},
                                         Case{"odd_shaders", 39}),
                         [](const auto& info) { return info.param.scene; });

TEST_F(Seeking, EqualsWholeReplayForRandomPrograms) {
  std::uint64_t all_drawn = 0;
  constexpr std::uint64_t seeds = 16;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    record(scene("monkey") + fmt::format(" 30 {}", seed));
    const Trace trace(at("a.reel"));
    const auto whole = replay_pictures(trace, *platform);
    std::uint64_t drawn = 0;
    EXPECT_THAT(check_seek_and_trim(trace, *platform, whole, {10 + seed, 12 + seed}, at("b.reel")), IsEmpty())
        << "seed " << seed;
    EXPECT_THAT(check_seek_and_trim(trace, *platform, whole, {30, 30}, at("b.reel"), &drawn), IsEmpty())
        << "seed " << seed;
    all_drawn += drawn;
  }
  EXPECT_LT(all_drawn, seeds * (Trace(at("a.reel")).index().greatest_buffer_age > 1 ? 20 : 15));
}

TEST_F(Seeking, NeedsNoMoreMemoryForALongerTrace) {
  const auto peak_for = [this](int frames) {
    record(built("tests/workloads") + fmt::format(" knot {}", frames));
    return run(fmt::format("glreel state a.reel --frame {} --draw 0", frames - 1)).peak_kilobytes;
  };
  const long shorter = peak_for(20);
  EXPECT_LT(peak_for(120), shorter + 12'000);
}

class Trimming : public Scratch {};

TEST_F(Trimming, LeavesOutWhatTheFramesDoNotNeed) {
  record(scene("streaming") + " 40");
  const Json trimmed = ask("trim a.reel --frames 39 -o b.reel");
  EXPECT_EQ(trimmed["frames"], 1);
  // Of 40 images it needs its own, and that of frame 1.
  EXPECT_LT(trimmed["bytes"], 3 * 128 * 128 * 4);
  record(scene("origins") + " 200");
  EXPECT_LT(ask("trim a.reel --frames 199 -o b.reel")["calls"],
            2 * ask("dump a.reel --frames 199")["calls"].size() + 30);
  const Json state = ask("state b.reel --frame 0 --draw 0");
  EXPECT_EQ(state["state"], ask("state a.reel --frame 199 --draw 0")["state"]);
  EXPECT_THAT(state["set_by"]["GL_DEPTH_FUNC"]["source"], HasSubstr("questions.cpp:"));
}

TEST_F(Trimming, KeepsWhatLastsWithoutTheRestOfEachFrame) {
  record(scene("lasting_state") + " 300");
  // Each earlier frame leaves a turn and a step of the raster position.
  EXPECT_LT(ask("trim a.reel --frames 300 -o b.reel")["calls"], 2 * 300 + 50);
}

TEST_F(Trimming, NeverHarmsAFile) {
  record(scene("cleared"));
  const std::string original = read_file(at("a.reel"));
  write_file(at("b.reel"), "precious");
  EXPECT_THAT(run("glreel trim a.reel --frames 1 -o ./a.reel").err, HasSubstr("is the file that is read"));
  EXPECT_THAT(run("glreel trim a.reel --frames 2-9 -o b.reel").err, HasSubstr("choose one from 0 to 3"));
  EXPECT_EQ(run("glreel trim a.reel --frames 1 -o nowhere/b.reel").status, 2);
  EXPECT_EQ(read_file(at("a.reel")), original);
  EXPECT_EQ(read_file(at("b.reel")), "precious");
  EXPECT_EQ(must_run("ls *.reel*"), "a.reel\nb.reel\n");
}

TEST_F(Trimming, RecordKeepsTheChosenFramesAndEndsTheProgram) {
  record(scene("trails") + " 12");
  must_run("glreel record --frames 10-11 -o b.reel -- " + scene("trails") + " 100000000");
  must_run("glreel replay a.reel --frames 10-11 --snapshots whole && glreel replay b.reel --snapshots part");
  EXPECT_EQ(pictures_in("part").size(), 2);
  EXPECT_TRUE(pictures_in("part") == pictures_in("whole"));
  const Outcome short_run = run("glreel record --frames 10 -o c.reel -- " + scene("trails"));
  EXPECT_EQ(short_run.status, 2);
  EXPECT_THAT(short_run.err, HasSubstr("ended after 4 frames"));
  EXPECT_EQ(ask("info c.reel")["frames"], 4);
}

}  // namespace
}  // namespace glreel::test
