// replay --skip and --set, and diff.
#include <fmt/format.h>

#include "schema/trace.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;

class WhatIf : public Scratch {
 protected:
  driver::ColorImage picture_of(const std::string& name, const std::string& options = "") {
    if (!std::filesystem::exists(at(name))) record(scene(name), name);
    must_run(fmt::format("glreel replay {} --headless --frames 3 --snapshots pictures {}", name, options));
    return pictures_in("pictures").at(0);
  }
};

struct Twin {
  const char* change;
  const char* undone_by;
  const char* done_by;  // null if it cannot be
};

class WhatIfTwin : public WhatIf, public testing::WithParamInterface<Twin> {};

TEST_P(WhatIfTwin, GivesThePictureOfTheChangedProgram) {
  const auto [change, undone_by, done_by] = GetParam();
  for (const std::string kind : {"fixed_", "shaded_"}) {
    const driver::ColorImage sound = picture_of(kind + "none");
    const driver::ColorImage changed = picture_of(kind + change);
    EXPECT_FALSE(are_same(sound, changed)) << kind;
    EXPECT_TRUE(are_same(picture_of(kind + change, undone_by), sound)) << kind;
    if (done_by) EXPECT_TRUE(are_same(picture_of(kind + "none", done_by), changed)) << kind;
  }
}

INSTANTIATE_TEST_SUITE_P(
    , WhatIfTwin,
    testing::Values(Twin{"no_depth_test", "--set depth-test=on", "--set GL_DEPTH_TEST=False"},
                    Twin{"no_depth_writes", "--set depth-mask=on --set depth-clear=on", nullptr},
                    Twin{"greater", "--set depth-func=GL_LESS", "--set 'Depth-Func = greater'"},
                    Twin{"no_clear", "--set depth-clear=1", nullptr},
                    Twin{"near_plane", "--set near=1", "--set near=4.5"},
                    Twin{"far_plane", "--set far=inf", "--set far=7"},
                    Twin{"culled", "--set cull=off", "--set cull=front"},
                    Twin{"clockwise", "--set front-face=ccw", "--set cull=back --set front-face=cw"},
                    Twin{"opaque", "--set blend=src-alpha,one-minus-src-alpha@3-4", "--set blend=off"},
                    Twin{"no_offset", "--set polygon-offset=0,-4@2", "--set polygon-offset=off"},
                    Twin{"glass_first", "--set order=last@0,1", "--set order=after-4@0-2"},
                    Twin{"glass_unsorted", "--set order=back-to-front@0-1", nullptr},
                    Twin{"extra_draw", "--set draw=off@5", nullptr}),
    [](const auto& info) { return info.param.change; });

TEST_F(WhatIf, MovesADrawEarlier) {
  for (const std::string kind : {"fixed_", "shaded_"})
    EXPECT_TRUE(
        are_same(picture_of(kind + "glass_first", "--set order=before-0@1"), picture_of(kind + "glass_unsorted")))
        << kind;
  EXPECT_THAT(run("glreel replay fixed_glass_first --set order=before-3@1").err, HasSubstr("needs one later draw"));
}

TEST_F(WhatIf, StretchesAndInverts) {
  for (const std::string name : {"fixed_none", "shaded_none"}) {
    const driver::ColorImage plain = picture_of(name);
    const driver::ColorImage mirrored = picture_of(name, "--set stretch=-1 --set cull=off");
    const driver::ColorImage inverted = picture_of(name, "--set invert=on");
    EXPECT_TRUE(are_same(picture_of(name, "--set stretch=1"), plain));
    EXPECT_FALSE(are_same(mirrored, plain));
    const auto background_of = [](const driver::ColorImage& image) {
      return std::ranges::count(image.pixels, image.pixels.back());
    };
    EXPECT_NEAR(background_of(mirrored), background_of(plain), 50);
    EXPECT_FALSE(are_same(inverted, plain));
  }
}

TEST_F(WhatIf, ChangesTheDepthBuffer) {
  const driver::ColorImage without = picture_of("fixed_no_depth_bits");
  EXPECT_FALSE(are_same(without, picture_of("fixed_none")));
  EXPECT_TRUE(are_same(picture_of("fixed_no_depth_bits", "--set depth-bits=24"), picture_of("fixed_none")));
  EXPECT_TRUE(are_same(picture_of("fixed_none", "--set depth-bits=0"), without));
  // With this near plane 16 bits no longer tell the walls and the glass apart.
  EXPECT_TRUE(are_same(picture_of("fixed_none", "--set near=0.0001"), picture_of("fixed_none")));
  EXPECT_FALSE(are_same(picture_of("fixed_none", "--set near=0.0001 --set depth-bits=16"), picture_of("fixed_none")));
  must_run("glreel replay fixed_none --headless --set depth-clear=off --frames 2-3 --snapshots kept");
  EXPECT_TRUE(are_same(pictures_in("kept").at(1), picture_of("fixed_no_clear")));
}

TEST_F(WhatIf, SkipsDrawsBlocksAndClears) {
  const driver::ColorImage sound = picture_of("fixed_none");
  picture_of("fixed_extra_draw");
  const Json extra = ask("draws fixed_extra_draw --frame 3")["draws"][5]["call"];
  EXPECT_TRUE(are_same(picture_of("fixed_extra_draw", "--skip " + extra.dump()), sound));
  const driver::ColorImage cleared = picture_of("cleared");
  const auto first_call = [this](int frame, const char* kind) {
    const Json report = ask(fmt::format("draws cleared --frame {}", frame));
    return (kind == std::string("draw") ? report["draws"][0] : report["tree"][0]["children"][0])["call"].dump();
  };
  EXPECT_EQ(count_colors(picture_of("cleared", "--skip " + first_call(3, "draw"))), 1);
  EXPECT_TRUE(are_same(picture_of("cleared", "--skip " + first_call(2, "clear") + " --skip " + first_call(3, "clear")),
                       picture_of("trails")));
  // With a swap chain, an older frame shows through.
  if (Trace(at("cleared")).index().greatest_buffer_age > 1) return;
  EXPECT_TRUE(
      are_same(picture_of("cleared", "--skip " + first_call(2, "draw") + "," + first_call(3, "clear")), cleared));
}

TEST_F(WhatIf, RefusesWhatItCannotDo) {
  record(scene("fixed_none"));
  const auto refusal = [this](const std::string& options) {
    const Outcome outcome = run("glreel replay a.reel --headless " + options);
    return outcome.status == 2 ? outcome.err : "";
  };
  EXPECT_THAT(refusal("--set colour=red"), HasSubstr("choose one of blend, cull,"));
  EXPECT_THAT(refusal("--set depth-func=fewer"), HasSubstr("one of never, less,"));
  EXPECT_THAT(refusal("--set near"), HasSubstr("give a distance"));
  EXPECT_THAT(refusal("--set draw=off@5"), HasSubstr("from 0 to 4"));
  EXPECT_THAT(refusal("--set depth-bits=16@1"), HasSubstr("whole frame"));
  EXPECT_THAT(refusal("--skip 9-3"), HasSubstr("like 12,40-45"));
  EXPECT_THAT(refusal("--skip 100000"), HasSubstr("has no call 100000"));
}

class Diff : public Scratch {
 protected:
  Json diff(const std::string& first, const std::string& second, int status) {
    record(scene(first));
    record(scene(second), "b.reel");
    const Outcome outcome = run("glreel diff a.reel b.reel --json");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return Json::parse(outcome.out);
  }
};

TEST_F(Diff, IgnoresAddressesAndNames) {
  EXPECT_EQ(diff("arrays", "arrays", 0)["first_calls"], nullptr);
  EXPECT_EQ(diff("shaded_none", "shaded_other_names", 0)["same"], true);
  EXPECT_EQ(diff("blocks", "listed_blocks", 1)["draw"], 0);
}

TEST_F(Diff, FindsTheFirstFrameDrawAndState) {
  const Json state = diff("fixed_none", "fixed_no_offset", 1);
  EXPECT_EQ(state["frame"], 1);
  EXPECT_EQ(state["draw"], 2);
  EXPECT_EQ(column(state["differences"], "name"), Json{"GL_POLYGON_OFFSET_FILL"});
  EXPECT_EQ(state["differences"][0]["values"], (Json{true, false}));
  EXPECT_EQ(state["differences"][0]["set_by"][0]["text"], "glEnable(GL_POLYGON_OFFSET_FILL)");
  EXPECT_THAT(run("glreel diff a.reel b.reel").out, HasSubstr("first differ in frame 1, at draw 2"));
  const Json vertex = diff("shaded_none", "shaded_moved_vertex", 1);
  EXPECT_EQ((Json{vertex["frame"], vertex["draw"], vertex["differences"][0]["name"]}), (Json{2, 1, "p of vertex 0"}));
  EXPECT_EQ(diff("shaded_none", "shaded_far_plane", 1)["differences"][0]["name"], "uniform m");
  EXPECT_EQ(diff("fixed_none", "fixed_extra_draw", 1)["draw"], 5);
  const Json texel = diff("red_texel", "dark_texel", 1);
  EXPECT_EQ((Json{texel["frame"], texel["draw"]}), (Json{3, 1}));
  EXPECT_EQ(diff("cleared", "cleared 4", 1)["differences"][0]["values"], (Json{4, 5}));
}

}  // namespace
}  // namespace glreel::test
