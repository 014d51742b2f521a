// draws, vertices and pixel, against values worked out on paper.
#include "tests/support/numbers.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;

struct Mode {
  const char* name;
  const char* corners;  // of all primitives
  const char* facings;
  std::array<int, 2> pixel;  // from the bottom left of the mode's cell
  int covering;              // the one primitive that covers it
};

// The vertices lie on a ring, anticlockwise. In a cell of 32 pixels they are at 30.4,16  25.6,27.2  16,30.4  4.8,25.6
// 1.6,16  6.4,4.8  16,1.6  and  27.2,6.4.
constexpr std::array<double, 16> ring = {0.9, 0, 0.6, 0.7, 0, 0.9, -0.7, 0.6, -0.9, 0, -0.6, -0.7, 0, -0.9, 0.7, -0.6};
constexpr std::array<Mode, 10> modes = {{
    {"GL_POINTS", "[[0],[1],[2],[3],[4],[5],[6],[7]]", "", {25, 27}, 1},
    {"GL_LINES", "[[0,1],[2,3],[4,5],[6,7]]", "", {3, 11}, 2},
    {"GL_LINE_LOOP", "[[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7],[7,0]]", "", {28, 10}, 7},
    {"GL_LINE_STRIP", "[[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7]]", "", {3, 11}, 4},
    {"GL_TRIANGLES", "[[0,1,2],[3,4,5]]", "ff", {4, 15}, 1},
    {"GL_TRIANGLE_STRIP", "[[0,1,2],[2,1,3],[2,3,4],[4,3,5],[4,5,6],[6,5,7]]", "fbfbfb", {3, 16}, 3},
    {"GL_TRIANGLE_FAN", "[[0,1,2],[0,2,3],[0,3,4],[0,4,5],[0,5,6],[0,6,7]]", "ffffff", {16, 11}, 3},
    {"GL_QUADS", "[[0,1,2,3],[4,5,6,7]]", "ff", {16, 5}, 1},
    {"GL_QUAD_STRIP", "[[0,1,3,2],[2,3,5,4],[4,5,7,6]]", nullptr, {27, 21}, 0},
    {"GL_POLYGON", "[[0,1,2,3,4,5,6,7]]", "f", {16, 20}, 0},
}};

class EachWay : public Scratch, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override { record(scene(way)); }

  const std::string way = GetParam();
  const int first = way.starts_with("listed") ? 1 : 0;
  const int instances = way == "instances" ? 2 : 1;
};

TEST_P(EachWay, DrawsHaveTheirCountsAndBounds) {
  const Json draws = ask("draws a.reel --frame 2")["draws"];
  ASSERT_EQ(draws.size(), first + modes.size());
  for (int cell = 0; cell < 10; ++cell) {
    const Json& draw = draws[first + cell];
    SCOPED_TRACE(draw.dump());
    EXPECT_EQ(draw["draw"], first + cell);
    EXPECT_EQ(draw["mode"], modes.at(cell).name);
    EXPECT_EQ(draw["vertices"], 8);
    EXPECT_EQ(draw["primitives"], Json::parse(modes.at(cell).corners).size());
    EXPECT_EQ(draw["instances"], instances);
    const int left = cell % 4 * 32;
    const int top = 96 - cell / 4 * 32;
    // Of all modes only GL_TRIANGLES leaves vertices over, and so the lowest one out.
    EXPECT_EQ(
        draw["bounds"],
        (Json{{"left", left + 1}, {"top", top + 1}, {"right", left + 30}, {"bottom", top + (cell == 4 ? 27 : 30)}}));
    EXPECT_TRUE(are_near(draw["depth_range"], {0.5, instances == 2 ? 0.75 : 0.5}));
    EXPECT_EQ(draw["failed"], 0);
  }
  const int samples = std::max(ask("info a.reel")["surfaces"][0]["samples"].get<int>(), instances);
  if (way != "sampled") EXPECT_EQ(draws[first]["passed"], 8 * samples);
  // The ring encloses 2.34 of the cell's 4 square units.
  EXPECT_TRUE(are_near(draws[first + 9]["passed"], {599.0 * samples}, 6.0 * samples));
}

TEST_P(EachWay, VerticesAreFollowedThroughEverySpace) {
  for (int cell = 0; cell < 10; ++cell) {
    const Mode& mode = modes.at(cell);
    SCOPED_TRACE(mode.name);
    const Json mesh = ask(fmt::format("vertices a.reel --frame 2 --draw {}", first + cell));
    ASSERT_EQ(mesh["vertices"].size(), 8 * instances);
    for (std::size_t index = 0; index < mesh["vertices"].size(); ++index) {
      const Json& vertex = mesh["vertices"][index];
      const double x = ring.at(index % 8 * 2);
      const double y = ring.at(index % 8 * 2 + 1);
      const double z = index < 8 ? 0 : 0.5;
      EXPECT_TRUE(are_near(vertex["object"], {x, y, 0, 1}));
      EXPECT_TRUE(are_near(vertex["clip"], {x, y, z, 1}));
      EXPECT_TRUE(are_near(vertex["ndc"], {x, y, z}));
      EXPECT_TRUE(are_near(vertex["window"],
                           {cell % 4 * 32 + 16 * (x + 1), (cell - cell % 4) * 8 + 16 * (y + 1), 0.5 + z / 2}));
      if (mesh["positions_from"] != "matrices") continue;
      EXPECT_TRUE(are_near(vertex["eye"], {x, y, 0, 1}));
      EXPECT_TRUE(are_near(vertex["color"], {0.1, 0.2, 0, 1}));
    }
    Json primitives = mesh["primitives"];
    primitives.erase(primitives.begin() + std::ssize(primitives) / instances, primitives.end());
    EXPECT_EQ(column(primitives, "vertices"), Json::parse(mode.corners));
    std::string facings;
    for (const Json& facing : column(primitives, "facing"))
      facings += facing.is_null() ? "" : facing.get<std::string>().substr(0, 1);
    if (mode.facings) EXPECT_EQ(facings, mode.facings);
  }
}

TEST_P(EachWay, APixelNamesThePrimitiveThatCoversIt) {
  for (int cell = 0; cell < 10; ++cell) {
    const Mode& mode = modes.at(cell);
    const Json whole = ask(fmt::format("pixel a.reel --frame 2 {} {}", cell % 4 * 32 + mode.pixel[0],
                                       127 - cell / 4 * 32 - mode.pixel[1]));
    const Json& events = (way == "offscreen" ? whole["copied_from"][0] : whole)["events"];
    SCOPED_TRACE(whole.dump());
    ASSERT_EQ(events.size(), 1 + instances);
    EXPECT_EQ(events[0]["kind"], "clear");
    EXPECT_EQ(events.back()["after"]["color"][1], whole["color"][1]);
    for (int instance = 0; instance < instances; ++instance) {
      const Json& event = events[1 + instance];
      EXPECT_EQ(event["draw"], first + cell);
      EXPECT_EQ(event["primitive"], mode.covering);
      EXPECT_EQ(event["instance"], instance);
      EXPECT_EQ(event["result"], "passed");
      EXPECT_TRUE(are_near(event["depth"], {0.5 + instance * 0.25}));
      EXPECT_TRUE(are_near(event["color"], {25.5, 51, 0, 255}, 0.5));
      if (way != "sampled") EXPECT_EQ(event["after"]["color"][1], 51 * (instance + 1));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EachWay,
                         testing::Values("blocks", "arrays", "buffers", "elements", "listed_blocks", "listed_arrays",
                                         "listed_buffers", "listed_elements", "shaded", "shaded_blocks", "instances",
                                         "commands", "sampled", "offscreen"),
                         [](const auto& info) { return info.param; });

class Fates : public Scratch, public testing::WithParamInterface<const char*> {};

TEST_P(Fates, EachTestIsNamedAndCounted) {
  record(scene(GetParam()));
  const Json pixel = ask("pixel a.reel --frame 2 25 100");
  Json events = pixel["events"];
  EXPECT_EQ(column(events, "kind")[1], "clear");
  events.erase(events.begin(), events.begin() + 2);
  ASSERT_EQ(column(events, "result"),
            Json::parse(R"(["passed", "depth", "culled", "scissor", "alpha", "stencil", "clipped", "clipped",
                                                      "discarded", "passed", "passed", "depth"])"));
  const double offset = 0.5 - 1000.0 / (1 << 24);
  EXPECT_TRUE(
      are_near(column(events, "depth"), {0.5, 0.6, 0.4, 0.4, 0.4, 0.4, -0.1, 0.4, 0.3, offset, 0.2, 0.2}, 7e-5));
  EXPECT_TRUE(
      are_near(column(events, "stored_depth"), {1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, offset, 0.2}, 7e-5));
  EXPECT_LT(events[9]["depth"], events[0]["depth"]);
  EXPECT_EQ(events[1]["depth_function"], "GL_LESS");
  EXPECT_EQ(events[1]["color"], (Json{0, 255, 0, 51}));
  EXPECT_EQ(events[5]["after"]["stencil"], 1);
  EXPECT_EQ(events[6]["planes"], Json{"near"});
  EXPECT_EQ(events[7]["planes"], Json{"GL_CLIP_PLANE1"});
  // A fifth of green over blue.
  EXPECT_TRUE(are_near(pixel["color"], {0, 51, 204, 214}, 1));
  EXPECT_TRUE(are_near(pixel["distance"], {2}));
  EXPECT_TRUE(are_near(pixel["resolved_gap"], {10.0 / (1 << 24)}, 1e-9));

  const Json draws = ask("draws a.reel --frame 2")["draws"];
  const double samples = pixel["target"]["samples"] == 4 ? 4 : 1;
  const auto in_samples = [samples](std::vector<double> pixels) {
    for (double& count : pixels) count *= samples;
    return pixels;
  };
  // Boxes are 30 high. Draw 3 keeps 5 columns, draw 7 has 2 that those hide, and draw 8 keeps 1.
  EXPECT_TRUE(are_near(column(draws, "passed"), in_samples({600, 600, 0, 150, 0, 0, 0, 0, 30, 450, 600, 0})));
  EXPECT_TRUE(are_near(column(draws, "failed"), in_samples({0, 300, 0, 450, 600, 600, 0, 60, 0, 150, 0, 600})));
  EXPECT_EQ(draws[1]["bounds"], (Json{{"left", 20}, {"top", 88}, {"right", 49}, {"bottom", 117}}));
  EXPECT_EQ(draws[6]["bounds"], nullptr);
  EXPECT_EQ(ask("vertices a.reel --frame 2 --draw 2")["primitives"][0]["culled"], true);
  EXPECT_EQ(ask("vertices a.reel --frame 2 --draw 6")["primitives"][0]["clipped"], "wholly");
  EXPECT_EQ(ask("vertices a.reel --frame 2 --draw 7")["primitives"][0]["planes"], Json{"GL_CLIP_PLANE1"});
}

INSTANTIATE_TEST_SUITE_P(, Fates, testing::Values("fates", "sampled_fates"),
                         [](const auto& info) { return info.param; });

class Geometry : public Scratch {};

TEST_F(Geometry, ShadersThatMakePrimitivesOrHaveSideEffects) {
  record(scene("odd_shaders"));
  const Json made = ask("vertices a.reel --frame 1 --draw 0");
  EXPECT_EQ(made["positions_from"], "last_stage");
  ASSERT_EQ(made["vertices"].size(), 9);
  EXPECT_TRUE(are_near(made["vertices"][4]["window"], {96, 0, 0.5}));
  EXPECT_EQ(made["vertices"][4]["object"], nullptr);
  // The last event of every pixel is draw 2, which cannot be probed.
  EXPECT_EQ(ask("pixel a.reel --frame 1 70 120")["events"].rbegin()[1]["primitive"], 1);
  EXPECT_EQ(ask("pixel a.reel --frame 1 70 50")["events"].rbegin()[1]["color"], (Json{255, 0, 255, 255}));
  const Json unsafe = ask("pixel a.reel --frame 1 120 120")["events"].back();
  EXPECT_EQ(unsafe["result"], "unprobed");
  EXPECT_EQ(unsafe["after"]["color"], (Json{0, 255, 0, 255}));
  const Json draw = ask("draws a.reel --frame 1")["draws"][2];
  EXPECT_EQ(draw["passed"], nullptr);
  EXPECT_THAT(draw["unprobed"], HasSubstr("writes to buffers"));
  EXPECT_EQ(ask("vertices a.reel --frame 1 --draw 2")["vertices"][0]["clip"], nullptr);
}

TEST_F(Geometry, TheTreeHasGroupsPushesAndLists) {
  record(scene("origins"));
  const Json pass = ask("draws a.reel --frame 2")["tree"][0];
  EXPECT_EQ(column(pass["children"], "kind"), (Json{"clear", "group", "draw"}));
  EXPECT_EQ(pass["children"][1]["name"], "arm\x1b");
  EXPECT_EQ(column(pass["children"][1]["children"], "kind"), Json{"matrix"});
  EXPECT_EQ(column(pass["children"][1]["children"][0]["children"], "draw"), (Json{0, 1}));
  EXPECT_THAT(must_run("glreel draws a.reel --frame 2"), HasSubstr("group arm\\x1b"));
  record(scene("listed_blocks"));
  const Json outer = ask("draws a.reel --frame 2")["tree"][0]["children"].back();
  EXPECT_EQ(outer["name"], "1");
  EXPECT_EQ(outer["children"][0]["name"], "2");
  EXPECT_EQ(outer["children"][0]["children"].size(), 10);
  record(scene("offscreen"));
  EXPECT_EQ(column(ask("draws a.reel --frame 1")["passes"], "framebuffer"), (Json{0, 1, 0}));
}

TEST_F(Geometry, WritesTheMesh) {
  record(scene("distances"));
  must_run("glreel vertices a.reel --frame 1 --draw 1 --obj 'a mesh.obj'");
  EXPECT_EQ(must_run("grep -v '^v[tn]' 'a mesh.obj'"),
            "# object space\nv -4 -2 0\nv 8 -2 0\nv 8 2 0\nv -4 2 0\nf 1/1/1 2/2/2 3/3/3 4/4/4\n");
  const Json corner = ask("vertices a.reel --frame 1 --draw 1")["vertices"][1];
  EXPECT_TRUE(are_near(corner["eye"], {8, -2, -8, 1}));
  // z is 8 * 22 / 18 - 80 / 18.
  EXPECT_TRUE(are_near(corner["clip"], {8, -2, 16.0 / 3, 8}));
  EXPECT_TRUE(are_near(corner["window"], {128, 48, 5.0 / 6}));
}

TEST_F(Geometry, DepthIsGivenAsDistance) {
  record(scene("distances"));
  const Json depth = ask("depth a.reel --frame 1 --at 10");
  EXPECT_TRUE(are_near({depth["near"], depth["far"], depth["histogram"][0]["from"], depth["histogram"].back()["to"]},
                       {2, 20, 4, 8}, 1e-3));
  EXPECT_EQ(depth["histogram"][0]["pixels"], 64 * 64);
  EXPECT_EQ(depth["histogram"].back()["pixels"], 64 * 32);
  EXPECT_EQ(depth["cleared_pixels"], 128 * 128 - 64 * 96);
  // Distance squared, times (far - near) / (far * near), times one step.
  EXPECT_TRUE(are_near(depth["gaps"][0]["resolved_gap"], {100 * 18.0 / 40 / (1 << 24)}, 1e-9));
  EXPECT_TRUE(are_near(ask("pixel a.reel --frame 1 100 64")["distance"], {8}));
}

TEST_F(Geometry, WhatIsOutOfRangeGetsTheValidRange) {
  record(scene("distances"));
  const auto refusal = [this](const std::string& arguments) {
    const Outcome outcome = run("glreel " + arguments);
    return outcome.status == 2 && outcome.out.empty() ? outcome.err : "";
  };
  EXPECT_THAT(refusal("draws a.reel --frame 4"), HasSubstr("from 0 to 3"));
  for (const char* command : {"state", "vertices", "depth"})
    EXPECT_THAT(refusal(fmt::format("{} a.reel --frame 1 --draw 3", command)), HasSubstr("from 0 to 2"));
  EXPECT_THAT(refusal("state a.reel --frame 0 --draw 0"), HasSubstr("has no draws"));
  for (const char* pixel : {"128 0", "0 128", "-1 5"})
    EXPECT_THAT(refusal(fmt::format("pixel a.reel --frame 1 {}", pixel)), HasSubstr("from 0,0 to 127,127"));
}

class AnyPixel : public Scratch, public testing::WithParamInterface<const char*> {};

TEST_P(AnyPixel, EndsAsInTheUnchangedFrame) {
  const std::string name = GetParam();
  record(name.starts_with("sample_") ? built("samples/" + name.substr(7)) + " 3" : scene(name));
  const Trace trace(at("a.reel"));
  const auto platform = replay::open_headless_platform();
  const replay::Picture picture = replay_pictures(trace, *platform).at(name == "front_and_back" ? 1 : 2);
  analysis::OpenFrame frame(trace, *platform, ignore, picture.frame);
  PixelTally tally;
  EXPECT_THAT(check_pixels(frame, picture, 10, 1, tally), testing::IsEmpty());
  EXPECT_GT(tally.with_fragments, 0);
}

INSTANTIATE_TEST_SUITE_P(, AnyPixel,
                         testing::Values("sample_primitives", "sample_robot_arm", "sample_textured_cubes",
                                         "sample_z_fighting", "display_lists", "evaluators", "indexed_draws",
                                         "multisampling", "single_buffer", "render_to_texture", "shader_attributes",
                                         "shared_contexts", "front_and_back", "indirect_draws", "instances", "monkey",
                                         "shaded_glass_unsorted"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace glreel::test
