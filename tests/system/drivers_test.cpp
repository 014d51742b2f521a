// What differs from one driver to the next: how it offers features, what it leaves in a back buffer, and its devices.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "replay/context_versions.h"
#include "schema/descriptions.h"
#include "tests/support/numbers.h"
#include "tests/support/properties.h"
#include "tests/support/rewrite.h"
#include "tests/support/scratch.h"
#include "tests/support/script.h"

namespace glreel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Mesa then gives that version, with all later features as extensions.
class ExactVersion : public Scratch {
 protected:
  ExactVersion() { setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1); }
};

TEST_F(ExactVersion, ReplaysAnIndirectDraw) {
  must_run("glreel record --checksums -o a.reel -- " + scene("core_indirect"));
  const Json replayed = ask("replay a.reel --headless --verify");
  EXPECT_EQ(replayed["verified"]["frames"], 4);
  EXPECT_THAT(replayed["warnings"], IsEmpty());
}

TEST_F(ExactVersion, FollowsVerticesThroughAShader) {
  record(scene("core_triangle"));
  EXPECT_TRUE(
      are_near(ask("vertices a.reel --frame 1 --draw 0")["vertices"][0]["clip"], {-4.5, -4.5, 305.0 / 99, 5}, 1e-4));
  const Json diagnosis = ask("diagnose a.reel");
  EXPECT_THAT(diagnosis["unjudged"], IsEmpty());
  EXPECT_EQ(diagnosis["checked"].size(), 20);
}

class ClipControl : public ExactVersion, public testing::WithParamInterface<const char*> {};

TEST_P(ClipControl, GivesTheRightDistances) {
  record(scene(GetParam()));
  const Json depth = ask("depth a.reel --frame 1");
  EXPECT_TRUE(are_near(Json{depth["near"], depth["far"]}, {1, 100}, 0.01));
  EXPECT_TRUE(are_near(ask("draws a.reel --frame 1")["draws"][0]["distance_range"], {5, 5}, 0.01));
}
INSTANTIATE_TEST_SUITE_P(, ClipControl, testing::Values("core_clip_control", "es_clip_control"),
                         [](const auto& info) { return info.param; });

class Gles : public Scratch {};

TEST_F(Gles, FollowsAPixelOfAMultisampledWindow) {
  record(scene("es_multisampling"));
  must_run("glreel replay a.reel --frames 1 --snapshots shown");
  const driver::ColorImage shown = pictures_in("shown").at(0);
  int edge = 0;
  while (shown.at(edge, 90) == shown.at(0, 90)) ++edge;
  for (const int x : {64, edge}) {
    const Json history = ask(fmt::format("pixel a.reel --frame 1 {} 90", x));
    EXPECT_EQ(history["events"].back()["result"], "passed") << history.dump(1);
    EXPECT_EQ(history["events"].back()["after"]["color"][0], shown.at(x, 90)[0]);
  }
}

TEST_F(Gles, KeepsAnSrgbWindowEncoded) {
  record(scene("es_srgb"));
  EXPECT_NEAR(ask("pixel a.reel --frame 1 64 90")["color"][0].get<int>(), 124, 1);
  EXPECT_THAT(ask("diagnose a.reel")["findings"], IsEmpty());
}

TEST_F(Gles, Version2ReplaysAndSaysWhatItCannotKnow) {
  setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
  must_run("glreel record --checksums -o a.reel -- " + scene("es2_framebuffer"));
  EXPECT_EQ(ask("replay a.reel --headless --verify --snapshots shown")["verified"]["read_backs"], 3);
  EXPECT_EQ(pictures_in("shown").at(1).at(64, 90), (driver::Rgba{51, 51, 51, 255}));
  if (must_run("glreel info a.reel").find("OpenGL ES 2.0") == std::string::npos)
    GTEST_SKIP() << "only Mesa gives GLES 2.0";
  const Json draws = ask("draws a.reel --frame 1");
  EXPECT_EQ(draws["draws"][0]["bounds"], nullptr);
  EXPECT_EQ(draws["passes"][1]["width"], nullptr);
  EXPECT_EQ(ask("diagnose a.reel")["unjudged"][0]["draws"], (Json{0, 1}));
}

TEST(ContextVersions, AreWhatTheProgramGotOrTheBestThatDrawsTheSame) {
  using enum replay::ContextChoice;
  const auto context = [](fb::Profile profile, int version) {
    fb::ContextT made;
    made.profile = profile;
    made.major_version = version / 10;
    made.minor_version = version % 10;
    return made;
  };
  using enum fb::Profile;
  EXPECT_THAT(versions_to_try(context(core, 33), 33, as_recorded), ElementsAre(33));
  EXPECT_THAT(versions_to_try(context(core, 41), 43, as_recorded), ElementsAre(43, 42, 41));
  EXPECT_THAT(versions_to_try(context(core, 33), 33, best), ElementsAre(41, 40, 33));
  EXPECT_THAT(versions_to_try(context(core, 44), 0, best), ElementsAre(46, 45, 44));
  EXPECT_THAT(versions_to_try(context(es, 30), 30, best), ElementsAre(32, 31, 30));
  EXPECT_THAT(versions_to_try(context(es, 20), 20, best), ElementsAre(20));
  EXPECT_THAT(versions_to_try(context(es, 10), 11, best), ElementsAre(10));
}

class Unnoticed : public Scratch {};

TEST_F(Unnoticed, WriteOnlyMappingsAreNeverRead) {
  EXPECT_EQ(must_run(scene("write_only_mappings") + " 1 | uniq"), "write-only\n");
  EXPECT_EQ(must_run("glreel record -o a.reel -- " + scene("write_only_mappings") + " 1 | xargs"),
            "readable readable shadowed shadowed readable readable\n");
}

class DebugOutput : public Scratch, public testing::WithParamInterface<const char*> {};

TEST_P(DebugOutput, HasOnlyTheProgramsMessages) {
  const std::string alone = must_run("SCENE_DEBUG=1 " + scene(GetParam()));
  EXPECT_EQ(must_run("SCENE_DEBUG=1 glreel record --checksums -o a.reel -- " + scene(GetParam())), alone);
}
INSTANTIATE_TEST_SUITE_P(, DebugOutput,
                         testing::Values("es_multisampling", "es_srgb", "es2_framebuffer", "core_indirect",
                                         "multisampling", "read_backs", "mapped_buffers", "persistent_mappings",
                                         "program_resources", "changing_arrays", "front_and_back", "display_lists"),
                         [](const auto& info) { return info.param; });

/// A line for each picture, as tests/loaders/presenting.cpp prints them.
std::string stripes_in(const std::vector<driver::ColorImage>& pictures) {
  std::string lines;
  for (const driver::ColorImage& picture : pictures) {
    for (int stripe = 0; stripe < 8; ++stripe) lines += picture.at(stripe * picture.width / 8, 0)[2] != 0 ? '#' : '.';
    lines += '\n';
  }
  return lines;
}

class Presenting : public Scratch, public testing::WithParamInterface<const char*> {};

TEST_P(Presenting, ReplaysWhatTheScreenShowed) {
  const std::string shown = must_run("glreel record -o a.reel -- " + built("tests/presenting") + " " + GetParam());
  for (const std::string way : {"", "--headless"}) {
    must_run("rm -rf all last; glreel replay a.reel --snapshots all " + way);
    must_run("glreel replay a.reel --frames 7 --snapshots last " + way);
    EXPECT_EQ(stripes_in(pictures_in("all")), shown) << way;
    EXPECT_EQ(stripes_in(pictures_in("last")), shown.substr(7UL * 9)) << way;
  }
}
INSTANTIATE_TEST_SUITE_P(, Presenting, testing::Values("swap", "aged", "oml", "copy"),
                         [](const auto& info) { return info.param; });

class Formats : public Scratch {};

TEST_F(Formats, ThatSurfacesLackAreMadeUpFor) {
  // Zink has no surface with that depth, and Debian 13 no window with samples.
  auto window = description_in<fb::SurfaceT>(view(Script::surface_call(2, 16, 64)));
  window.format->samples = 4;
  Script script(at("a.reel"));
  script.add(Script::description_call(Command::createSurface, window));
  script.add(Command::makeCurrent, {1, 2, 2});
  script.add(Command::glViewport, {0, 0, 64, 64});
  script.add_floats(Command::glRotatef, {20, 0, 0, 1});
  script.add_floats(Command::glRectf, {-0.5F, -0.5F, 0.5F, 0.5F});
  script.add(Command::swapBuffers, {2});
  script.finish();
  if (ask("devices")["devices"][0]["renderer"] == "softpipe") GTEST_SKIP() << "the driver lacks multisampling";
  for (const std::string way : {"", " --headless"}) {
    EXPECT_THAT(ask("replay a.reel --snapshots shown" + way)["warnings"], IsEmpty()) << way;
    EXPECT_GT(count_colors(pictures_in("shown").at(0)), 2) << way;
  }
  EXPECT_EQ(ask("draws a.reel --frame 0")["passes"][0]["depth_bits"], 16);
}

class FrontBuffer : public Scratch {};

TEST_F(FrontBuffer, ReplaysAlikeInAWindowAndHeadless) {
  for (const char* name : {"single_buffer", "front_and_back", "front_overlay"}) {
    must_run("rm -rf *; glreel record --checksums -o a.reel -- " + scene(name));
    must_run(
        "glreel replay a.reel --verify --snapshots one && glreel replay a.reel --verify --headless --snapshots two");
    EXPECT_TRUE(pictures_in("one") == pictures_in("two")) << name;
  }
}

class BufferAge : public Scratch {
 protected:
  /// A window with three buffers, one of which is passed over now and then. Each frame paints stripe `frame % 8`.
  void write(int frames, bool paints_all) const {
    auto window = description_in<fb::SurfaceT>(view(Script::surface_call(2, 24, 64)));
    window.format->double_buffered = true;
    Script script(at("a.reel"));
    script.add(Script::description_call(Command::createSurface, window));
    script.add(Command::makeCurrent, {1, 2, 2});
    script.add(Command::glDrawBuffer, {GL_BACK});
    script.add(Command::glViewport, {0, 0, 64, 64});
    std::array<int, 3> last_use = {-1, -1, -1};
    for (int frame = 0; frame < frames; ++frame) {
      int& last = last_use.at(std::array{0, 1, 2, 0, 1, 0, 0, 2}.at(frame % 8));
      script.add(Command::bufferAge, {2, static_cast<Word>(frame), last < 0 ? 0 : static_cast<Word>(frame - last)});
      last = frame;
      const float left = static_cast<float>(frame % 8) / 4 - 1;
      script.add_floats(Command::glColor3f, {0, 0, 0});
      if (paints_all) script.add_floats(Command::glRectf, {-1, -1, 1, 1});
      script.add_floats(Command::glColor3f, {static_cast<float>(frame) / 255, 0, 1});
      script.add_floats(Command::glRectf, {left, -1, left + 0.25F, 1});
      script.add(Command::swapBuffers, {2});
    }
    script.finish();
  }
};

TEST_F(BufferAge, BringsBackThePictureOfThatAge) {
  write(8, false);
  for (const std::string way : {"", "--headless"}) {
    must_run("rm -rf shown; glreel replay a.reel --snapshots shown " + way);
    EXPECT_EQ(stripes_in(pictures_in("shown")),
              "#.......\n.#......\n..#.....\n#..#....\n.#..#...\n#..#.#..\n#..#.##.\n..#....#\n")
        << way;
  }
  EXPECT_EQ(ask("pixel a.reel --frame 7 20 0")["color"], (Json{2, 0, 255, 255}));
}

TEST_F(BufferAge, SeekingEqualsWholeReplayAndStillSaves) {
  const auto platform = replay::open_headless_platform();
  for (const bool paints_all : {false, true}) {
    write(200, paints_all);
    const Trace trace(at("a.reel"));
    const auto whole = replay_pictures(trace, *platform);
    std::uint64_t drawn = 0;
    for (const std::uint64_t frame : {5, 190, 191})
      EXPECT_THAT(check_seek_and_trim(trace, *platform, whole, {frame, frame + 4}, at("b.reel"), &drawn), IsEmpty())
          << frame;
    if (paints_all) EXPECT_LE(drawn, 32);
  }
}

class Devices : public Scratch {
 protected:
  Devices() { record(scene("cleared")); }
};

TEST_F(Devices, AreChosenByNumberOrName) {
  const Json devices = ask("devices")["devices"];
  const auto own =
      std::ranges::find(devices, ask("info a.reel")["renderer"], [](const Json& each) { return each["renderer"]; });
  ASSERT_NE(own, devices.end());
  std::string name = own->at("renderer");
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
  for (const std::string& choice :
       {std::string(), " --device " + own->at("device").dump(), " --device '" + name + "'"}) {
    for (const std::string way : {"", " --headless"})
      EXPECT_THAT(ask(fmt::format("replay a.reel{}{}", way, choice))["warnings"], IsEmpty()) << choice;
  }
  for (const char* command : {"replay", "diagnose", "draws --frame 1", "inspect --screenshot s.png"}) {
    const Outcome outcome = run(std::string("glreel ") + command + " a.reel --device voodoo");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("there is no device \"voodoo\""));
  }
}

TEST_F(Devices, AreNamedWhenTheyAreNotTheRecordedOne) {
  rewrite(at("a.reel"), at("b.reel"), [](Command command, Words& words) {
    if (command == Command::describeDriver) words[2] = payload("gpu ")[1];
  });
  for (const std::string command : {"replay", "diagnose", "draws --frame 1"}) {
    EXPECT_THAT(run("glreel " + command + " b.reel").err,
                HasSubstr("pictures may differ: the trace was recorded on \"gpu "));
    EXPECT_THAT(run("glreel " + command + " a.reel").err, Not(HasSubstr("recorded on")));
  }
}

}  // namespace
}  // namespace glreel::test
