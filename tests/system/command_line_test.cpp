#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class CommandLine : public Scratch {
 protected:
  CommandLine() { must_run("glreel record -o a.reel -- " + built("samples/tetrahedron") + " 5"); }

  [[nodiscard]] json report(const std::string& command) const {
    return json::parse(must_run("glreel " + command + " --json"));
  }

  void expect_refusal(const std::string& command, const std::string& cause, int status = 2) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
    EXPECT_THAT(outcome.err, testing::MatchesRegex("glreel: [^\n]+; [^\n]+\n")) << command;
  }
};

TEST_F(CommandLine, InfoGivesTheFormatThatTheProgramGot) {
  const json info = report("info a.reel");
  EXPECT_EQ(info["frames"], 6);
  EXPECT_EQ(info["calls"], report("dump a.reel")["calls"].size());
  EXPECT_EQ(info["surfaces"][0]["depth_bits"], 16);
  EXPECT_THAT(must_run("glreel info a.reel"),
              HasSubstr("400x400 window, colour 8-8-8-8, depth 16, stencil 0, double-buffered"));
}

TEST_F(CommandLine, DumpPrintsTheChosenFrames) {
  const std::string text = must_run("glreel dump a.reel --frames ' 2 - 3 '");
  EXPECT_THAT(text, testing::StartsWith("// frame 2\n"));
  EXPECT_THAT(text, testing::ContainsRegex("[0-9]  glBegin\\(GL_TRIANGLES\\)\n *[0-9]+    glNormal3fv"));
  EXPECT_THAT(text, HasSubstr("// frame 3\n"));
  EXPECT_THAT(text, Not(HasSubstr("// frame 4")));
  const json first = report("dump a.reel --frames 2")["calls"][0];
  EXPECT_EQ(first["function"], "glViewport");
  EXPECT_EQ(first, report("dump a.reel")["calls"][first["call"].get<std::size_t>()]);
}

TEST_F(CommandLine, ReplaySavesTheChosenFramesWithTheirDepth) {
  must_run(
      "glreel replay a.reel --snapshots all && glreel replay a.reel --headless --frames 2-3 --snapshots 'new/some' "
      "--depth");
  EXPECT_EQ(must_run("cd new/some; LC_ALL=C ls | xargs"), "000002.depth.png 000002.png 000003.depth.png 000003.png\n");
  EXPECT_TRUE(are_same(read_png(at("new/some/000003.png")), read_png(at("all/000003.png"))));
  const auto depth = read_png(at("new/some/000003.depth.png"));
  EXPECT_EQ(depth.at(0, 0)[0], 255);
  EXPECT_LT(depth.at(200, 200)[0], 240);
}

TEST_F(CommandLine, PixelTakesItsPlaceAsItPrintsIt) {
  const std::string apart = must_run("glreel pixel a.reel --frame 1 150 120");
  EXPECT_THAT(apart, testing::HasSubstr("150,120"));
  EXPECT_EQ(must_run("glreel pixel a.reel 150,120 --frame 1"), apart);
  expect_refusal("glreel pixel a.reel --frame 1 150", "PIXEL");
}

TEST_F(CommandLine, TakesNumbersAsPeopleTypeThem) {
  record(built("samples/tetrahedron") + " 12");
  const json pixel = report("pixel a.reel --frame 000010 0150 0120");
  EXPECT_EQ((json{pixel["frame"], pixel["x"], pixel["y"]}), (json{10, 150, 120}));
  EXPECT_EQ(report("draws a.reel --frames 09")["frame"], 9);
  EXPECT_EQ(report("replay a.reel --frames 08-010 --loop 010")["frames"], 30);
  must_run("glreel inspect a.reel --frames 010 --size 0800X0600 --screenshot s.png --transcript shown");
  EXPECT_EQ(read_png(at("s.png")).width, 800);
  EXPECT_EQ(read_png(at("s.png")).height, 600);
  expect_refusal("glreel draws a.reel --frame 0x2", "not a decimal number");
  expect_refusal("glreel draws a.reel --frames 2-3", "takes one frame");
  expect_refusal("glreel inspect a.reel --size 800x60", "--size");
}

TEST_F(CommandLine, KeepsEveryOutputOffEveryInput) {
  const std::string before = read_file(at("a.reel"));
  must_run("ln -s a.reel soft; ln a.reel hard; mkdir folder; ln a.reel folder/000000.png");
  for (const std::string output : {" a.reel", " soft", " ./hard"}) {
    for (const std::string command :
         {"inspect a.reel --screenshot", "inspect a.reel --transcript", "replay a.reel --profile",
          "trim a.reel --frames 1 -o", "import a.reel -o", "vertices a.reel --frame 1 --draw 0 --obj"})
      expect_refusal(fmt::format("glreel {}{}", command, output), "is the file that is read");
    expect_refusal("glreel record -o" + output + " -- cat a.reel", "is the file that is read");
  }
  expect_refusal("glreel replay a.reel --snapshots folder", "is the file that is read");
  expect_refusal("glreel inspect a.reel --screenshot same --transcript ./same", "two outputs");
  EXPECT_EQ(read_file(at("a.reel")), before);
}

TEST_F(CommandLine, LeavesNoEmptyOrHalfFile) {
  for (const std::string command :
       {"inspect a.reel --screenshot", "replay a.reel --profile", "vertices a.reel --frame 1 --draw 0 --obj"}) {
    write_file(at("old"), "precious");
    for (const char* output : {" old", " new"}) {
      // Through a pipe, which no limit on files stops.
      const std::string limited = "(ulimit -f 0; MESA_SHADER_CACHE_DISABLE=true exec glreel " + command + output + ")";
      EXPECT_THAT(run("{ " + limited + " || echo failed; } 2>&1 | cat").out, testing::EndsWith("failed\n")) << command;
    }
    EXPECT_EQ(read_file(at("old")), "precious") << command;
  }
  EXPECT_EQ(run("glreel inspect a.reel --frame 99 --transcript new --screenshot new.png").status, 2);
  EXPECT_EQ(must_run("ls"), "a.reel\nold\n");
}

TEST_F(CommandLine, ReplayLoops) {
  EXPECT_EQ(report("replay a.reel --loop 3")["frames"], 18);
  EXPECT_EQ(report("replay a.reel --loop 3 --headless")["calls"], 3 * report("info a.reel")["calls"].get<int>());
  EXPECT_EQ(report("replay a.reel --frames 2-3 --loop 10")["frames"], 20);
  EXPECT_EQ(report("replay a.reel --frames 0-1 --loop 2")["frames"], 4);
}

TEST_F(CommandLine, RefusesFilesThatAreNoUsableTrace) {
  std::string newer = read_file(at("a.reel"));
  newer[8] = 99;
  write_file(at("newer.reel"), newer);
  must_run("echo some text of some length > text; : > empty; gzip < a.reel > packed.reel; mkfifo pipe");
  for (const std::string command : {"glreel info ", "glreel dump ", "glreel replay ", "glreel inspect "}) {
    expect_refusal(command + "missing.reel", "No such file");
    for (const char* file : {"text", "empty", "pipe", "."}) expect_refusal(command + file, "is not a glreel trace");
    expect_refusal(command + "packed.reel", "compressed with gzip");
    expect_refusal(command + "newer.reel", "format version 99");
  }
}

TEST_F(CommandLine, RefusesWrongUsage) {
  expect_refusal("glreel play a.reel", "--help");
  expect_refusal("glreel record", "glreel record --help");
  expect_refusal("glreel replay a.reel --depth", "--snapshots");
  expect_refusal("glreel replay a.reel --loop 0", "--loop");
  for (const std::string frames : {"x", "1-", "-1", "1-2-3", "1,2"})
    expect_refusal("glreel dump a.reel --frames=" + frames, "no frame or range");
  expect_refusal("glreel dump a.reel --frames 3-2", "backwards");
  expect_refusal("glreel replay a.reel --frames 4-6", "from 0 to 5");
  expect_refusal("glreel inspect a.reel --frame 6", "from 0 to 5");
  expect_refusal("glreel inspect a.reel --frame 1 --draw 1", "from 0 to 0");
  expect_refusal("glreel inspect a.reel --draw 0 --primitive 4 --screenshot s.png", "from 0 to 3");
  expect_refusal("glreel inspect a.reel --pixel 5,400 --screenshot s.png", "to 399,399");
  expect_refusal("env -u DISPLAY -u WAYLAND_DISPLAY glreel inspect a.reel", "no display");
}

TEST_F(CommandLine, RefusesProgramsAndOutputsThatDoNotWork) {
  expect_refusal("glreel record -- no-such-program", "cannot start no-such-program: No such file");
  expect_refusal("glreel record -- ./a.reel", "Permission denied");
  expect_refusal("glreel record -- true", "made no OpenGL context");
  expect_refusal("glreel record -- sh -c 'exit 7'", "made no OpenGL context", 7);
  expect_refusal("glreel record -o no/folder.reel -- touch ran", "cannot write no/folder.reel");
  expect_refusal("glreel record -o . -- touch ran", "not an ordinary file");
  expect_refusal("glreel replay a.reel --snapshots a.reel/folder", "cannot make the folder");
  expect_refusal("glreel inspect a.reel --screenshot no/folder.png", "cannot write no/folder.png");
  expect_refusal("glreel dump a.reel > /dev/full", "cannot write");
  EXPECT_EQ(must_run("ls"), "a.reel\n");
}

TEST_F(CommandLine, UsesADamagedTraceUpToTheDamage) {
  must_run("glreel record -o b.reel -- " + scene("large_arrays") + " && truncate -s -1000000 b.reel");
  // Where a chunk ends depends on how far the program was ahead of the writer.
  const std::size_t frames = json::parse(run("glreel info --json b.reel").out)["frames"];
  EXPECT_THAT(frames, testing::AnyOf(2, 3));
  for (const char* command : {"info", "dump", "dump --json", "replay --snapshots some", "inspect --screenshot s.png"}) {
    expect_refusal(std::string("glreel ") + command + " b.reel", "damaged in frame " + std::to_string(frames), 3);
  }
  EXPECT_EQ(pictures_in("some").size(), frames);
  EXPECT_EQ(json::parse(run("glreel dump --json b.reel").out)["calls"].size(),
            json::parse(run("glreel info --json b.reel").out)["calls"]);
}

}  // namespace
}  // namespace glreel::test
