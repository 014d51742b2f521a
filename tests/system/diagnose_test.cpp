// `glreel diagnose`, on the gallery of samples.
#include <gmock/gmock.h>

#include <iostream>
#include <sstream>

#include "inspector/diagnosis/kinds.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string gallery(const std::string& exhibit, int frames = 6) {
  return built("samples/gallery/gallery") + " " + exhibit + " " + std::to_string(frames);
}

class Diagnose : public Scratch {
 protected:
  /// The findings, once the status has been checked against them.
  [[nodiscard]] Json findings(const std::string& options = "") const {
    const Outcome outcome = run("glreel diagnose a.reel --json " + options);
    Json found = Json::parse(outcome.out)["findings"];
    EXPECT_EQ(outcome.status, !found.empty() && found[0]["severity"] == "bug" ? 1 : 0) << outcome.err;
    return found;
  }

  [[nodiscard]] Json first_finding(const std::string& exhibit, const std::string& options = "") const {
    record(gallery(exhibit));
    return findings(options).at(0);
  }
};

class Gallery : public Diagnose, public testing::WithParamInterface<const char*> {};

TEST_P(Gallery, BugsComeFirstAndTheRestHaveNone) {
  std::istringstream list(must_run(built("samples/gallery/gallery") + " --list"));
  std::set<std::string> roles;
  for (std::string name, kind, role; list >> name >> kind >> role;) {
    if (kind != GetParam()) continue;
    SCOPED_TRACE(name);
    roles.insert(role);
    record(gallery(name));
    const Json found = findings();
    // For scripts/test-drivers, which holds one driver's against another's.
    for (const Json& finding : found)
      std::cout << "finding " << name << " " << finding["severity"] << finding["kind"] << "\n";
    const bool has_bug = !found.empty() && found[0]["severity"] == "bug";
    EXPECT_EQ(has_bug ? found[0]["kind"].get<std::string>() : "none", role == "bug" ? kind : "none") << found.dump(1);
    if (has_bug) EXPECT_NE(found[0]["fix_works"], false);
  }
  EXPECT_THAT(roles, testing::IsSupersetOf({"bug", "fixed"}));
}

INSTANTIATE_TEST_SUITE_P(, Gallery, testing::ValuesIn(diagnosis::kind_names), [](const auto& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_F(Diagnose, TextNamesTheLineTheCauseAndTheFix) {
  record(gallery("transparent-order"));
  const Outcome outcome = run("glreel diagnose a.reel");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.out,
      ContainsRegex(
          "^bug  transparent-order  frame [0-9]+, draw [0-9]+ \\([a-z_]+\\.cpp:[0-9]+\\)  \\([0-9,]+ pixels\\)"));
  EXPECT_THAT(outcome.out, HasSubstr("Fix: draw blended surfaces after opaque ones"));
  EXPECT_THAT(outcome.out, HasSubstr("the fault is gone"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("{other}")));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Diagnose, PicturesAreThoseOfReplayAndMarkWhatChanges) {
  const Json found = first_finding("no-depth-test", "--pictures 'new folder'");
  const auto picture = [&](const char* part) { return read_png(at(found["pictures"][part])); };
  const std::string replay = "glreel replay a.reel --headless --frames " + found["frame"].dump();
  std::string options;
  for (const Json& option : found["replay_options"]) options += " " + option.get<std::string>();
  must_run(replay + " --snapshots plain && " + replay + options + " --snapshots fixed");
  const driver::ColorImage before = picture("frame");
  const driver::ColorImage after = picture("fixed");
  EXPECT_TRUE(are_same(before, pictures_in("plain").at(0)));
  EXPECT_TRUE(are_same(after, pictures_in("fixed").at(0)));

  const driver::ColorImage affected = picture("affected");
  std::size_t marked = 0;
  for (std::size_t index = 0; index < affected.pixels.size(); ++index) {
    if (affected.pixels[index] != driver::Rgba{255, 0, 255, 255}) continue;
    ++marked;
    ASSERT_NE(before.pixels[index], after.pixels[index]);
  }
  EXPECT_EQ(marked, found["pixels"]);

  record(gallery("no-depth-test.fixed"), "twin.reel");
  must_run("glreel replay twin.reel --headless --snapshots twin --frames " + found["frame"].dump());
  EXPECT_TRUE(are_same(after, pictures_in("twin").at(0)));
}

TEST_F(Diagnose, EffectsAreFoldedUnderTheirCause) {
  record(gallery("bad-projection"));
  const Json found = findings();
  ASSERT_EQ(found.size(), 1) << found.dump(1);
  EXPECT_EQ(found[0]["kind"], "bad-projection");
  EXPECT_GT(found[0]["frames"].size(), 1);
}

TEST_F(Diagnose, BlamesTheCallOfTheFrameBefore) {
  const Json found = first_finding("no-depth-test.left-by-hud");
  EXPECT_EQ(found["cause"]["text"], "glDisable(GL_DEPTH_TEST)");
  EXPECT_EQ(found["cause"]["frame"].get<int>() + 1, found["frame"]);
  EXPECT_TRUE(findings("--frames 0-1").empty());
}

TEST_F(Diagnose, CleanResultSaysWhatWasChecked) {
  record(gallery("no-depth-test.fixed", 100));
  const std::string text = must_run("glreel diagnose a.reel");
  EXPECT_THAT(text, ContainsRegex("^No bugs found\\. Examined [0-9,]+ draws in frames 0-3,[0-9,]+,100, of 101 frames"));
  for (const char* kind : diagnosis::kind_names) EXPECT_THAT(text, HasSubstr(kind));
  EXPECT_EQ(ask("diagnose a.reel --frames 40-42")["examined_frames"], (Json{40, 41, 42}));
}

TEST_F(Diagnose, DoesNotListAsCheckedWhatItCouldNotSee) {
  record(gallery("z-fighting.glsl"));
  setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
  setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_transform_feedback2", 1);
  if (!ask("devices")["devices"][0]["driver"].get<std::string>().starts_with("Mesa"))
    GTEST_SKIP() << "only Mesa can hide an extension";
  const Json report = ask("diagnose a.reel");
  const Json& unjudged = report["unjudged"].at(0);
  EXPECT_EQ(unjudged["draws"].size(), ask("draws a.reel --frame " + unjudged["frame"].dump())["draws"].size());
  EXPECT_THAT(unjudged["kinds"], testing::Contains("z-fighting"));
  EXPECT_THAT(unjudged["reason"].get<std::string>(), HasSubstr("no transform feedback"));
  EXPECT_EQ(report["checked"], (Json{"matrix-stack", "gl-error", "color-range"}));
  EXPECT_THAT(must_run("glreel diagnose a.reel"),
              ContainsRegex("Not checked in each of the draws 0-[0-9]+ of frame 1, since its positions"));
  must_run("glreel inspect a.reel --screenshot s.png --transcript shown");
  EXPECT_THAT(read_file(at("shown")), HasSubstr("Not checked in"));
}

TEST_F(Diagnose, NamesTheDrawsWhoseOrderItDoesNotJudge) {
  record(built("samples/primitives") + " 3");
  const Json report = Json::parse(run("glreel diagnose a.reel --json").out);
  Json lines = Json::array();
  for (const Json& draw : ask("draws a.reel --frame 1").at("draws").get<std::vector<Json>>()) {
    if (draw["mode"] == "GL_POINTS" || draw["mode"].get<std::string>().starts_with("GL_LINE"))
      lines.push_back(draw["draw"]);
  }
  ASSERT_EQ(report["unjudged"].size(), 1) << report.dump(1);
  EXPECT_EQ(report["unjudged"][0]["draws"], lines);
  EXPECT_THAT(report["checked"],
              testing::AllOf(testing::Contains("culled-winding"), Not(testing::Contains("no-depth-test"))));
}

TEST_F(Diagnose, UsesATraceThatHasLostItsEnd) {
  record(gallery("no-depth-test"));
  std::filesystem::resize_file(at("a.reel"), std::filesystem::file_size(at("a.reel")) - 20);
  const Outcome outcome = run("glreel diagnose a.reel");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, HasSubstr("bug  no-depth-test"));
}

TEST_F(Diagnose, RefusesWhatItCannotDo) {
  record(gallery("no-depth-test"));
  write_file(at("file"), "");
  for (const auto& [options, cause] :
       {std::pair("--frames 900", "frame 900"), std::pair("--pictures file/x", "cannot make the folder")}) {
    const Outcome outcome = run(std::string("glreel diagnose a.reel ") + options);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace glreel::test
