#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "schema/gl_types.h"
#include "tests/support/rewrite.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Verify : public Scratch {
 protected:
  [[nodiscard]] json verified(const std::string& arguments, int status) const {
    const Outcome outcome = run("glreel replay --verify --json " + arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return json::parse(outcome.out)["verified"];
  }

  /// Changes one word of every call of a command. Returns the first difference.
  [[nodiscard]] json after_changing(Command command, std::size_t position, Word value) const {
    rewrite(at("a.reel"), at("b.reel"), [=](Command called, Words& words) {
      if (called == command) words.at(position) = value;
    });
    return verified("b.reel", 1)["first_difference"];
  }
};

TEST_F(Verify, CountsWhatItChecks) {
  must_run("glreel record -o a.reel -- " + scene("read_backs"));
  for (const std::string arguments : {"a.reel", "a.reel --headless --snapshots pictures"}) {
    EXPECT_EQ(verified(arguments, 0), json({{"read_backs", 12},
                                            {"errors", 4},
                                            {"frames", 0},
                                            {"incomparable", 3},
                                            {"differences", 0},
                                            {"first_difference", nullptr}}));
  }
  EXPECT_THAT(must_run("glreel replay a.reel --verify"),
              HasSubstr("checked 12 read-backs, 4 glGetError results and 0 frame checksums: 0 differences"));
}

TEST_F(Verify, NamesTheFirstCallThatDiffers) {
  must_run("glreel record -o a.reel -- " + scene("read_backs"));
  const json pixels = after_changing(Command::glClearColor, 1, word(0.5F));
  EXPECT_EQ(pixels["frame"], 1);
  EXPECT_EQ(json::parse(must_run("glreel dump --json a.reel"))["calls"][pixels["call"].get<std::size_t>()]["function"],
            "glGetTexImage");
  EXPECT_EQ(verified("b.reel", 1)["differences"], 12);
  EXPECT_THAT(run("glreel replay b.reel --verify").out,
              HasSubstr("at call " + pixels["call"].dump() + ", in frame 1: glGetTexImage("));
  EXPECT_EQ(run("glreel replay b.reel").status, 0);
  const json error = after_changing(Command::glTexParameteri, 3, GL_TRIANGLES);
  EXPECT_EQ(error["text"], "glGetError() = GL_NO_ERROR");
  EXPECT_EQ(error["how"], "it gives GL_INVALID_ENUM");
}

TEST_F(Verify, ChecksEveryFrameOfATraceWithChecksums) {
  for (const auto& [name, frames] : {std::pair("read_backs", 5),
                                     {"multisampling", 4},
                                     {"single_buffer", 4},
                                     {"front_and_back", 10},
                                     {"bitmaps", 4}}) {
    must_run("glreel record --checksums -o a.reel -- " + scene(name));
    for (const std::string way : {"", " --headless"}) {
      const json tally = verified("a.reel" + way, 0);
      // Zink shows three of these frames over pictures that GL does not promise.
      const bool may_lose = name == std::string("front_and_back") &&
                            ask("info a.reel")["renderer"].get<std::string>().starts_with("zink");
      EXPECT_THAT(tally["frames"].get<int>(),
                  testing::AllOf(testing::Ge(frames - (may_lose ? 3 : 0)), testing::Le(frames)))
          << name << way;
    }
  }
  EXPECT_EQ(after_changing(Command::glPixelZoom, 1, word(2))["how"], "the frame has other pixels");
}

class AnotherDriver : public Scratch {
 protected:
  template <typename Change>
  void expect_same_pictures(const std::string& program, Change change) {
    must_run("glreel record --checksums -o a.reel -- " + program);
    rewrite(at("a.reel"), at("b.reel"), change);
    EXPECT_THAT(must_run("glreel replay b.reel --verify"), HasSubstr("4 frame checksums: 0 differences"));
  }

  /// As if that driver had chosen other numbers for the resources of programs.
  static void renumber_resources(Command command, Words& words) {
    if (command == Command::programResource && words[2] != GL_PROGRAM_OUTPUT) words.back() += 5;
    for (const Command takes : {Command::glUniform1f, Command::glUniformMatrix4fv, Command::glVertexAttribPointer,
                                Command::glEnableVertexAttribArray}) {
      if (command == takes) words[1] += 5;
    }
    for (const Command takes :
         {Command::glProgramUniform3f, Command::glUniformBlockBinding, Command::glShaderStorageBlockBinding}) {
      if (command == takes) words[2] += 5;
    }
    if (command == Command::clientArrays) words[3] += 5;
  }
};

TEST_F(AnotherDriver, MayNumberResourcesDifferently) {
  expect_same_pictures(scene("program_resources"), renumber_resources);
}

TEST_F(AnotherDriver, MayNameObjectsDifferently) {
  // The generated names become 8 and up, and the chosen 3,000,000,000 becomes the 2 that this driver will generate.
  const auto rename = [](Word& name) { name = name == 3'000'000'000 ? 2 : (name == 1 ? 1 : name + 7); };
  expect_same_pictures(scene("chosen_names"), [&](Command command, Words& words) {
    if (command == Command::glGenTextures) rename(words[3]);
    if (command == Command::glBindTexture) rename(words[2]);
    if (command == Command::glTextureImage2DEXT || command == Command::glTextureParameteriEXT) rename(words[1]);
  });
}

TEST_F(AnotherDriver, SwapsIntoTheFrontBuffer) {
  must_run("glreel record -o a.reel -- " + scene("front_overlay"));
  rewrite(at("a.reel"), at("b.reel"), [](Command command, Words& words) {
    if (command == Command::describeDriver) words[2] = payload("gpu ")[1];
  });
  must_run("glreel replay b.reel --headless --frames 3 --snapshots front");
  const auto front = pictures_in("front").at(0);
  EXPECT_EQ(front.at(110, 12), (driver::Rgba{0, 255, 0, 255}));
  EXPECT_EQ(front.at(30, 64), (driver::Rgba{255, 0, 0, 255}));
}

TEST_F(AnotherDriver, NeedsNoProgramBinary) {
  must_run(scene("program_binaries") + " && test -s cache && glreel record --checksums -o a.reel -- " +
           scene("program_binaries"));
  // Without its cache Mesa takes no binaries. The program would have had errors then, so only the frames count.
  must_run(
      "glreel replay a.reel --snapshots same && MESA_SHADER_CACHE_DISABLE=true glreel replay a.reel --snapshots other");
  EXPECT_EQ(pictures_in("other").back().at(64, 90), (driver::Rgba{178, 255, 0, 255}));
  EXPECT_TRUE(pictures_in("other") == pictures_in("same"));
}

}  // namespace
}  // namespace glreel::test
