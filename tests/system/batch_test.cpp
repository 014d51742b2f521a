#include <gmock/gmock.h>

#include "replay/batch/probe.h"
#include "replay/playback.h"
#include "tests/support/random_blocks.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using replay::Batching;

/// Where Mesa cuts a line loop it draws another figure, so no other way of drawing one can be held against that.
const std::vector<GLenum> all_modes = {GL_POINTS,       GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP,
                                       GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP, GL_POLYGON};
constexpr unsigned colors = 1;

class Batch : public Scratch {
 protected:
  struct Result {
    replay::Played played;
    std::vector<replay::Picture> pictures;
  };

  [[nodiscard]] Result play(replay::Playback playback) const {
    Result result;
    playback.reads_depth = true;
    playback.least_calls_to_probe = 0;
    playback.on_picture = [&](replay::Picture picture) { result.pictures.push_back(std::move(picture)); };
    result.played = replay::play(Trace(path), *platform, playback, [](const std::string& /*reason*/) {});
    return result;
  }

  template <typename Write>
  void write(unsigned seed, BlockStyle style, Write add_calls, std::uint8_t depth_bits = 24) const {
    Script script(path, depth_bits);
    RandomBlocks blocks(script, seed, std::move(style));
    blocks.set_up();
    add_calls(script, blocks);
    script.finish();
  }

  /// Expects the pictures of a verbatim replay. Returns the share of the calls that were batched.
  [[nodiscard]] double compare(Batching batching, std::optional<FrameRange> frames = {}) const {
    const Result verbatim = play({.frames = frames, .batching = Batching::never});
    const Result batched = play({.frames = frames, .batching = batching});
    EXPECT_EQ(verbatim.played.batched_calls, 0);
    EXPECT_EQ(batched.played.calls, verbatim.played.calls);
    EXPECT_GT(count_colors(verbatim.pictures.back().color), 20);
    for (const replay::Picture& expected : verbatim.pictures) {
      const replay::Picture& got = batched.pictures.at(&expected - verbatim.pictures.data());
      EXPECT_TRUE(got.color == expected.color)
          << "frame " << got.frame << ": " << are_same(got.color, expected.color).message();
      EXPECT_TRUE(got.depth == expected.depth) << "depth of frame " << got.frame;
    }
    return static_cast<double>(batched.played.batched_calls) / static_cast<double>(batched.played.calls);
  }

  static void add_frames(Script& /*script*/, RandomBlocks& blocks) {
    for (int frame = 0; frame < 6; ++frame) blocks.add_frame(8);
  }

  std::filesystem::path path = at("a.reel");
  std::unique_ptr<replay::Platform> platform = replay::open_headless_platform();
};

/// GLREEL_SEEDS makes a longer search of it.
unsigned seeds(unsigned usual) {
  const char* wanted = std::getenv("GLREEL_SEEDS");
  return wanted ? std::stoul(wanted) : usual;
}

TEST_F(Batch, KeepsThePicturesOfRandomStreams) {
  for (unsigned seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE(seed);
    write(seed, {}, add_frames);
    std::ignore = compare(Batching::where_exact);
    EXPECT_GT(compare(Batching::always), 0.8);
  }
}

TEST_F(Batch, KeepsThePicturesOfEveryModeInsideTheView) {
  for (unsigned seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE(seed);
    write(seed, {.modes = all_modes, .leaves_view = false}, add_frames);
    EXPECT_GT(compare(Batching::always), 0.8);
  }
}

TEST_F(Batch, ByDefaultKeepsWhatDependsOnTheDriversCuts) {
  struct Trap {
    std::string name;
    BlockStyle style;
    GLenum capability = GL_DITHER;
    std::uint8_t depth_bits = 24;
  };
  for (const Trap& trap : {Trap{"quads", {.modes = {GL_QUADS}}},
                           {"quad strips", {.modes = {GL_QUAD_STRIP}}},
                           {"loops", {.modes = {GL_LINE_LOOP}}},
                           {"empty strips", {.modes = {GL_LINE_STRIP}, .has_empty_blocks = true}},
                           {"inherited values", {.inherits = true}},
                           {"materials", {.has_materials = true}},
                           {"mixed sizes", {.mixes_sizes = true}},
                           {"stipple", {}, GL_LINE_STIPPLE},
                           {"culling", {}, GL_CULL_FACE},
                           {"no depth buffer", {}, GL_DITHER, 0}}) {
    SCOPED_TRACE(trap.name);
    const auto add_calls = [&trap](Script& script, RandomBlocks& blocks) {
      script.add(Command::glEnable, {trap.capability});
      blocks.add_frame(8);
    };
    write(1, trap.style, add_calls, trap.depth_bits);
    std::ignore = compare(Batching::where_exact);
  }
}

TEST_F(Batch, GivesVerticesTheValuesThatTheyInherit) {
  // A constant may round unlike an attribute that varies, so these pictures need only be close. Under flat shading
  // it also turns the diagonal of llvmpipe's quads.
  std::vector<GLenum> modes = all_modes;
  std::erase(modes, GL_QUADS);
  for (unsigned seed = 0; seed < seeds(3); ++seed) {
    write(seed, {.modes = modes, .leaves_view = false, .inherits = true, .has_materials = seed % 3 == 0}, add_frames);
    const Result verbatim = play({.batching = Batching::never});
    const Result batched = play({.batching = Batching::always});
    EXPECT_GT(batched.played.batched_calls, batched.played.calls / 10);
    const auto is_close = [](driver::Rgba first, driver::Rgba second) {
      return std::ranges::equal(first, second, [](int one, int other) { return std::abs(one - other) <= 2; });
    };
    for (const replay::Picture& picture : verbatim.pictures) {
      const replay::Picture& other = batched.pictures.at(picture.frame);
      EXPECT_TRUE(std::ranges::equal(picture.color.pixels, other.color.pixels, is_close))
          << seed << " " << picture.frame;
      EXPECT_TRUE(picture.depth == other.depth);
    }
  }
}

TEST_F(Batch, FollowsABlockIntoTheNextChunk) {
  write(1, {}, [](Script& script, RandomBlocks& blocks) {
    for (int frame = 0; frame < 9; ++frame) blocks.add_frame(1);
    script.add(Command::glLoadIdentity);
    script.add(Command::glBegin, {GL_POINTS});
    for (int point = 0; point < 400'000; ++point)
      script.add_floats(Command::glVertex2f, {static_cast<float>(point) / 4e5F, static_cast<float>(point % 7) / 7});
    // This widens the vertices of both chunks.
    script.add_floats(Command::glVertex3f, {-0.9F, -0.9F, 0.5F});
    script.add(Command::glEnd);
    blocks.add_group();
    script.end_frame();
    blocks.add_frame(8);
  });
  ASSERT_EQ(Trace(path).index().chunks.size(), 2);
  EXPECT_GT(compare(Batching::always), 0.99);
  EXPECT_GT(compare(Batching::always, FrameRange{9, 10}), 0.98);
  EXPECT_GT(compare(Batching::always, FrameRange{10, 10}), 0.5);
}

TEST_F(Batch, LeavesTheProgramsObjectsAndBindingsAlone) {
  write(2, {.leaves_view = false}, [](Script& script, RandomBlocks& blocks) {
    const std::vector<float> corners = {-990, -990, 990, -990, 0, -700, 0, 700, 990, 990, -990, 990};
    script.add(Command::glClear, {GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT});
    blocks.add_block(GL_TRIANGLES, 300, colors);
    // Names that the program picks, and that the driver has just given to replay.
    for (const Word name : {2, 1}) script.add(Command::glBindBuffer, {GL_ARRAY_BUFFER, name});
    script.add(Command::glBufferData, Words{GL_ARRAY_BUFFER, 48, 0} + Script::array(corners) + Words{GL_STATIC_DRAW});
    script.add(Command::glEnableClientState, {GL_VERTEX_ARRAY});
    for (Word first = 0; first < 6; first += 3) {
      blocks.add_group();
      blocks.add_block(GL_TRIANGLES, 300, colors);
      if (first == 0) script.add(Command::glVertexPointer, {2, GL_FLOAT, 0, payload_tag::address, 0, 0});
      script.add(Command::glDrawArrays, {GL_TRIANGLES, first, 3});
    }
    script.add(Command::glGetError, {GL_NO_ERROR});
    script.end_frame();
  });
  EXPECT_GT(compare(Batching::always), 0.5);
  EXPECT_EQ(play({.verifies = true, .batching = Batching::always}).played.verified.differences, 0);
}

TEST_F(Batch, StandsBackWhereTheStateForbidsIt) {
  using Calls = std::vector<std::pair<Command, Words>>;
  const std::string shader = "#version 130\nvoid main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }";
  const std::string source =
      std::string(reinterpret_cast<const char*>(Words{static_cast<Word>(shader.size())}.data()), 4) + shader + '\0';
  const std::vector<std::pair<Calls, Calls>> brackets = {
      {{{Command::glNewList, {1, GL_COMPILE}}}, {{Command::glEndList, {}}}},
      {{{Command::glEnable, {GL_LINE_STIPPLE}}}, {{Command::glDisable, {GL_LINE_STIPPLE}}}},
      {{{Command::glNewList, {1, GL_COMPILE}},
        {Command::glEnable, {GL_LINE_STIPPLE}},
        {Command::glEndList, {}},
        {Command::glCallList, {1}}},
       {{Command::glDisable, {GL_LINE_STIPPLE}}}},
      {{{Command::glBegin, {GL_POINTS}}}, {{Command::glGetError, {GL_INVALID_OPERATION}}}},
      {{{Command::glCreateShaderProgramv, Words{GL_VERTEX_SHADER, 1} + payload(source) + Words{5}},
        {Command::glUseProgram, {5}}},
       {{Command::glUseProgram, {0}}}},
  };
  for (const auto& bracket : brackets) {
    write(3, {.leaves_view = false}, [&](Script& script, RandomBlocks& blocks) {
      script.add_floats(Command::glScalef, {0.001F, 0.001F, 0.001F});
      for (const Calls& calls : {bracket.first, bracket.second, Calls{{Command::glGetError, {GL_NO_ERROR}}}}) {
        blocks.add_block(GL_LINE_STRIP, 300, 0);
        for (const auto& [command, arguments] : calls) script.add(command, arguments);
      }
      script.end_frame();
    });
    const replay::Played played = play({.verifies = true, .batching = Batching::always}).played;
    EXPECT_EQ(played.batched_calls, 2 * 302) << &bracket - brackets.data();
    EXPECT_EQ(played.verified.differences, 0);
  }
}

TEST_F(Batch, RepeatsFramesFromResidentBuffers) {
  const auto add_calls = [](const std::vector<replay::Picture>& pictures) {
    return [&pictures](Script& script, RandomBlocks& blocks) {
      for (std::size_t frame = 0; frame < 3; ++frame) {
        script.add(Command::glClear, {GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT});
        script.add(Command::glLoadIdentity);
        script.add_floats(Command::glScalef, {0.001F, 0.001F, 0.001F});
        for (int block = 0; block < 500; ++block) blocks.add_block(GL_POINTS, 120, colors);
        const auto digest = pictures.empty() ? 0 : driver::digest_of(pictures.at(frame).color);
        script.add(Command::frameChecksum, {GL_BACK, static_cast<Word>(digest), static_cast<Word>(digest >> 32)});
        script.end_frame();
      }
    };
  };
  write(4, {}, add_calls({}));
  write(4, {}, add_calls(play({.batching = Batching::never}).pictures));
  ASSERT_GT(Trace(path).index().chunks.size(), 1);
  for (const std::uint64_t first : {0, 1}) {
    const replay::Played played =
        play({.frames = FrameRange{first, 2}, .loops = 3, .verifies = true, .batching = Batching::always}).played;
    EXPECT_EQ(played.frames, 3 * (3 - first));
    EXPECT_EQ(played.verified.frames, played.frames + first);
    EXPECT_EQ(played.verified.differences, 0);
    EXPECT_GT(played.batched_calls, played.calls * 99 / 100);
  }
}

TEST_F(Batch, ReportsAMalformedVertexAsDamage) {
  for (const Words& arguments : {Words{}, Words{12, 0}, Words{8, 0, 0, 0}, Words{payload_tag::blob, 1, 0, 0}}) {
    write(5, {}, [&](Script& script, RandomBlocks& /*blocks*/) {
      script.add(Command::glBegin, {GL_POINTS});
      for (int point = 0; point < 300; ++point) script.add_floats(Command::glVertex3f, {0, 0, 0});
      script.add(Command::glVertex3fv, arguments);
      script.add(Command::glEnd);
    });
    EXPECT_THROW((void)play({.batching = Batching::always}), Damage);
  }
}

TEST_F(Batch, TheProbeRefusesADriverThatShowsItsCutsOrDrawsNothing) {
  write(0, {}, add_frames);
  if (!ask("devices")["devices"][0]["renderer"].get<std::string>().starts_with("llvmpipe"))
    GTEST_SKIP() << "the cuts that are known are llvmpipe's";
  EXPECT_EQ(replay::probe_exact_aspects(*platform, Trace(path).index()), 0);
  if (run("GALLIUM_NOOP=1 " + built("tests/workloads") + " knot 1").status != 0)
    GTEST_SKIP() << "the driver lacks a no-op mode that works";
  // Enough laps for the probe to be worth its time.
  const Json replayed =
      Json::parse(must_run("GALLIUM_NOOP=1 glreel replay a.reel --headless --json --frames 0 --loop 200"));
  EXPECT_GT(replayed["calls"], replay::Playback().least_calls_to_probe);
  EXPECT_EQ(replayed["batched_calls"], 0);
}

TEST_F(Batch, IsChosenOnTheCommandLine) {
  write(0, {}, add_frames);
  EXPECT_EQ(ask("replay a.reel --verbatim")["batched_calls"], 0);
  EXPECT_GT(ask("replay a.reel --batch")["batched_calls"], 0);
}

}  // namespace
}  // namespace glreel::test
