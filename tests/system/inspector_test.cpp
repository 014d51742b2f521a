// The inspector's window, under real mouse and key events.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include "tests/support/inspector_window.h"

namespace glreel::test {
namespace {

using namespace std::chrono_literals;

// Of samples/z_fighting in frame 1: a pixel of each square alone, and the colours.
constexpr int sample_side = 400;
constexpr glm::ivec2 on_red(150, 290), on_green(310, 200), on_blue(180, 130);
constexpr driver::Rgba red = {235, 76, 66, 255};
constexpr driver::Rgba green = {66, 191, 107, 255};
constexpr driver::Rgba blue = {71, 133, 250, 255};
constexpr driver::Rgba background = {23, 26, 33, 255};

// Of the scene "distances": where its red square hides its green one, and where the green one is alone.
constexpr glm::ivec2 overlap(48, 64), only_green(100, 64);
constexpr driver::Rgba pure_red = {255, 0, 0, 255};
constexpr driver::Rgba pure_green = {0, 255, 0, 255};

class Inspector : public InspectorWindow {
 protected:
  void open_sample(const std::string& name, const std::string& options = "", const std::string& environment = "") {
    record(built("samples/" + name) + " 12");
    open("a.reel " + options, environment);
  }
  void open_scene(const std::string& name, const std::string& options = "") {
    record(scene(name));
    open("a.reel --frame 2 " + options);
    see("view", ".* picture|Model");
  }
  /// LD_PRELOAD cannot hold a path with a space.
  [[nodiscard]] std::string faulty_driver(const char* fault, int angle) const {
    must_run("ln -s " + built("tests/libfaulty_driver.so") + " faulty.so");
    return fmt::format("FAULT={} FAULTY_ANGLE={} LD_PRELOAD=./faulty.so", fault, angle);
  }
  void choose(const std::string& pane, const std::string& menu, const std::string& choice) {
    click(pane, menu);
    click("menu", choice);
  }
  [[nodiscard]] std::ptrdiff_t count_on_screen(driver::Rgba color) const {
    return std::ranges::count(screen().pixels, color);
  }
};

TEST_F(Inspector, StepsInsideABlock) {
  open_sample("z_fighting");
  see_title("a.reel, frame 1");
  see_color(on_blue, blue, sample_side);
  keys("Right");
  see_title("frame 1, draw 0, primitive 0");
  see_color(on_red, red, sample_side);
  see_color(on_green, background, sample_side);
  see("tree", R"(glColor3f\(0.92, 0.3, 0.26\))");
  see("source", R"(Cited line: +glBegin\(GL_QUADS\);)");
  keys("Right Right Left");
  see_title("draw 0, primitive 1");
  see_color(on_green, green, sample_side);
  see_color(on_blue, background, sample_side);
  EXPECT_GT(count_on_screen({255, 214, 64, 255}), 200) << "the primitive's outline";
  const Item slider = see("steps", "Primitives");
  drag(slider.at(0.9), slider.at(0.1));
  see_title("draw 0, primitive 0");
  keys("Home");
  click("tree", "primitive 2");
  see_title("draw 0, primitive 2");
  see_color(on_blue, blue, sample_side);
  keys("Next Next");
  see_title("frame 3, draw 0, primitive 2");
  click("transport", "Frame back");
  keys("End");
  see_title("frame 2");
  click("tree", "glClear.*");
  see_color(on_red, background, sample_side);
  EXPECT_EQ(quit(), 0);
}

TEST_F(Inspector, StepsInsideADisplayList) {
  open_sample("robot_arm", "--frame 3");
  see("tree", "list 1");
  keys("Down Down Down Left Left");
  see_title("frame 3, draw 2, primitive 3");
  see("tree", R"(glNormal3fv\(\{-1, 0, 0\}\))");
  see("source", R"(Cited line: +glBegin\(GL_QUADS\);)");
  click("source", "robot_arm.cpp:32");
  see("source", R"(Cited line: +glCallList\(box_list\);)");
  keys("s");
  see("state", "\\d+ changed since draw 1");
  type("/");
  see("tree", "Search");
  type("SCALEF");
  see("tree", R"(glScalef\(1.5, 0.15, 1.5\))");
  see_no("tree", "list 1");
  click("tree", R"(glScalef\(1.5.*)");
  see_title("draw 0, primitive 5");
  see("source", "Cited line: +glScalef.*");
}

TEST_F(Inspector, GoesFromAPixelToItsLineInTwoClicks) {
  open_scene("distances");
  click(place_of(overlap));
  see("pixel", "Pixel 48,64");
  see("pixel", "Surface 1 is seen, and nothing is nearer.");
  see("pixel", "at 4");
  see("pixel", "at 8");
  see("pixel", "near 2");
  see("view", "48,64 +RGBA 255 0 0 255.*");
  see("view", "depth 0.5555.* distance 4");
  see("source", R"(Cited line: +glRectf\(-4, -2, 0, 2\);)");
  click("pixel", "failed the depth test");
  see_title("draw 1, primitive 0");
  see("source", R"(Cited line: +glRectf\(-4, -2, 8, 2\);)");
  choose("tree", "Filter", "At pixel");
  see_no("tree", "2");
  keys("ctrl+Right");
  see("pixel", "Pixel 49,64");
}

TEST_F(Inspector, FollowsAFindingAndShowsItsFix) {
  record(built("samples/gallery/gallery") + " no-depth-test 4");
  open("a.reel --frame 3");
  const auto lit_pixels = [this] {
    return std::ranges::count_if(screen().pixels,
                                 [](driver::Rgba color) { return color[0] > 185 && color[1] < 70 && color[2] > 185; });
  };
  see("findings", "1 bug");
  EXPECT_EQ(lit_pixels(), 0);
  click("findings", "no-depth-test");
  see("findings", "Fix: .*");
  see("steps", "Draw 4 of 8.*");
  see("source", "Cited line: .*");
  wait_until("lit pixels", [&] { return lit_pixels() > 1000; });
  click("view", "Show the fix");
  see("view", "Replayed with the fix.");
  click("view", "PNG");
  see("status", "Saved .*");
  must_run("glreel diagnose a.reel --pictures found || true");
  EXPECT_TRUE(are_same(read_png(at("glreel-frame-1-color.png")), read_png(at("found/01-no-depth-test.fixed.png"))));
  EXPECT_EQ(lit_pixels(), 0);
}

TEST_F(Inspector, TriesAWhatIfAndLeavesTheTraceAlone) {
  open_scene("distances", "--draw 1 --show what-if");
  const std::string before = read_file(at("a.reel"));
  see_color(overlap, pure_red);
  choose("what-if", "Depth test choice", "off");
  see("view", "1,024 pixels change.");
  see_color(overlap, pure_green);
  click("what-if", "Earlier");
  see_color(overlap, pure_red);
  click("what-if", "Later");
  see_color(overlap, pure_green);
  click("view", "Original");
  see_color(overlap, pure_red);
  click("view", "Reset");
  see_no("view", "Reset");
  keys("Up x");
  see_color(overlap, pure_green);
  keys("r");
  see_color(overlap, pure_red);
  // Between the two squares.
  const Item slider = see("what-if", "Near plane slider");
  drag(slider.at(0.5), slider.at(0.82));
  see("view", "[\\d,]+ pixels change.");
  see_color(overlap, pure_green);
  EXPECT_EQ(quit(), 0);
  EXPECT_EQ(read_file(at("a.reel")), before);
}

TEST_F(Inspector, EditsAUniformAndAShader) {
  open_scene("rewinds_uniform", "--draw 4 --show resources");
  see_color(overlap, {102, 255, 0, 255});
  const glm::ivec2 field = see("resources", "Values of red").at(0.3);
  drag(field, field + glm::ivec2(200, 0));
  see_color(overlap, {255, 255, 0, 255});
  const auto retype = [this](const std::string& source) {
    click("resources", ".*(gl_FragColor|nonsense).*");
    keys("ctrl+a");
    type(source);
    click("resources", "Apply");
  };
  click("resources", "GL_FRAGMENT_SHADER.*");
  retype("nonsense");
  see("resources", R"([\s\S]*error[\s\S]*)");
  retype("uniform float red; void main() { gl_FragColor = vec4(0, 0, red, 1); }");
  see_color(overlap, {0, 0, 255, 255});
  click("view", "Reset");
  see_color(overlap, {102, 255, 0, 255});
}

TEST_F(Inspector, ShowsDepthStateMatricesAndVertices) {
  open_scene("distances", "--draw 1");
  keys("2");
  see_color(overlap, {250, 244, 200, 255});
  see_color(only_green, {70, 48, 120, 255});
  see("view", "8");
  click("view", "Raw");
  see_color(overlap, {142, 142, 142, 255});
  keys("1");
  choose("view", "Overlay", "Depth test");
  see("view", "pass: 2,048");
  see("view", "fail: 1,024");
  click("tabs", "State");
  choose("state", "Variables", "Changed");
  see_no("state", "GL_DEPTH_TEST");
  const Item color = see("state", "GL_CURRENT_COLOR");
  point(color.at(0.5));
  see("tip", R"([\s\S]*At the draw before: 1 0 0 1[\s\S]*What glColor set last[\s\S]*)");
  click(color.at(0.5), 3);
  see("status", "Copied 0 1 0 1");
  click({1260, color.at(0.5).y});
  see("source", R"(Cited line: +glColor3f\(0, 1, 0\);)");
  keys("m");
  see("matrices", "at 0 0 -8");
  see("matrices", "perspective, field of view 90 degrees, aspect 1, near 2, far 20");
  keys("v");
  see("vertices", "-4 -2 -8 1");
  keys("5");
  see("view", "near 2");
  see("view", "eye");
  const driver::ColorImage before = screen();
  const Item model = see("view", "Model");
  drag(model.at(0.5), model.at(0.8));
  const Item eye = see("view", "eye");
  EXPECT_NE(screen().at(eye.at(0.5).x, eye.low.y - 6), before.at(eye.at(0.5).x, eye.low.y - 6));
}

TEST_F(Inspector, FollowsAPixelIntoTheFramebufferThatItShows) {
  open_scene("rewinds_two_passes");
  click(place_of({20, 64}));
  see("pixel", "Drawn at 20,64 of framebuffer 1.*");
  see("source", "Cited line: .*glRectf\\(left.*");
  choose("view", "Target", "Framebuffer 1");
  keys("Home");
  see_color({20, 64}, {0, 102, 255, 255});
}

TEST_F(Inspector, PlaysAndScrubs) {
  open_sample("z_fighting");
  see_title("frame 1");
  click("transport", "Play");
  see_title("frame 12");
  see("transport", "Play");
  click("strip", "5");
  see_title("frame 5");
  see("strip", "3\\d calls");
  click("transport", "Frame number");
  type("9");
  keys("Return");
  see_title("frame 9");
}

TEST_F(Inspector, SurvivesAKilledWorker) {
  open_sample("z_fighting");
  see("findings", "1 bug");
  wait_until("one worker", [this] { return workers().size() == 1; });
  kill(workers()[0], SIGKILL);
  see("view", "The replay has ended \\(Killed\\).*");
  see_color(on_blue, blue, sample_side);
  keys("Right");
  see_title("draw 0, primitive 0");
  see_color(on_blue, background, sample_side);
  see_no("view", "The replay has ended.*");
  EXPECT_EQ(quit(), 0);
}

TEST_F(Inspector, NamesTheCallThatCrashesTheDriver) {
  // The sample turns by that angle in frame 3.
  open_sample("z_fighting", "", faulty_driver("crash", 16));
  see_title("frame 1");
  keys("Next Next");
  see("view",
      R"(The replay has ended \(Segmentation fault\) in call \d+, glRotatef\(16, 0, 0, 1\) at z_fighting.cpp:\d+.)");
  click("view", "Show the line");
  see("source", "Cited line: +glRotatef.15.*");
  keys("Right");
  see_color(on_blue, background, sample_side);
  EXPECT_EQ(quit(), 0);
}

TEST_F(Inspector, CancelsALongSeek) {
  open_sample("z_fighting", "", faulty_driver("hang", 18));
  see_title("frame 1");
  keys("shift+Next");
  see("status", "At frame 7 on the way to 11");
  keys("h");
  see("help", "Step by draw");
  keys("Escape");
  see_no("help", "Step by draw");
  click("status", "Cancel");
  see("view", "Frame 11 is not shown: it was cancelled.");
  keys("Right");
  see_title("frame 1, draw 0, primitive 0");
  EXPECT_EQ(quit(), 0);
}

TEST_F(Inspector, OpensADamagedTraceAsFarAsItIsGood) {
  record(built("samples/z_fighting") + " 12");
  std::filesystem::resize_file(at("a.reel"), std::filesystem::file_size(at("a.reel")) - 40);
  open("a.reel");
  see("view", ".*damaged.*");
  see_color(on_blue, blue, sample_side);
  EXPECT_EQ(quit(), 3);
}

TEST_F(Inspector, ShowsTextFromATraceAsText) {
  open_scene("hostile_label");
  see("tree", "group %s%n%s##id");
}

TEST_F(Inspector, ShowsASourceOnlyIfItIsOrdinaryAndNeverRunsIt) {
  const std::string name = "%s%n$(touch ran)##source.c";
  must_run("mkfifo " + quoted(at(name)));
  open_scene("hostile_source", "--draw 0");
  see("source", R"(.*%s%n\$\(touch ran\)##source.c is no ordinary source file.*)");
  std::filesystem::remove(at(name));
  write_file(at(name), "touch ran %s%n##hidden text\n");
  std::filesystem::permissions(at(name), std::filesystem::perms::owner_all);
  keys("F5");
  see_title("a.reel, frame 1");
  keys("Right");
  // The transcript has what was asked for, so only the screen tells whether the end of it was drawn.
  for (const char* pattern : {R"(%s%n\$\(touch ran\)##source.c:1)", "touch ran %s%n##hidden text"}) {
    const Item item = see("source", pattern);
    click(item.at(0.5));
    const driver::ColorImage picture = screen();
    std::set<driver::Rgba> colors;
    for (int x = item.at(0.8).x; x < item.high.x; ++x) colors.insert(picture.at(x, item.at(0).y));
    EXPECT_GT(colors.size(), 4) << pattern;
    EXPECT_GT(item.high.x - item.low.x, 150) << pattern;
  }
  EXPECT_EQ(quit(), 0);
  EXPECT_FALSE(std::filesystem::exists(at("ran")));
}

TEST_F(Inspector, OpensRecordsAndRemembers) {
  record(built("samples/z_fighting") + " 3", "'first one.reel'");
  record(built("samples/robot_arm") + " 3", "second.reel");
  open("");
  see("open", "first one.reel");
  type("missing.reel");
  keys("Return");
  see("welcome", ".*missing.reel.*");
  click("open", "first one.reel");
  see_title("first one.reel, frame 1");
  drop(at("second.reel"));
  see_title("second.reel, frame 1");
  keys("ctrl+o");
  click("record", "Program and arguments");
  type(built("samples/tetrahedron") + " 5");
  keys("Return");
  see("status", "tetrahedron: 6 frames.*");
  const Item line = see("", "Left splitter");
  drag(line.at(0.5), {400, line.at(0.5).y});
  EXPECT_EQ(quit(), 0);
  open("");
  click("open", "second.reel");
  see_title("second.reel, frame 1");
  EXPECT_NEAR(see("", "Left splitter").at(0.5).x, 400, 2);
}

TEST_F(Inspector, SleepsWhenIdle) {
  open_sample("z_fighting");
  see("findings", "1 bug");
  wait_until("one worker", [this] { return workers().size() == 1; });
  const auto wake_ups = [this] {
    const std::string status = read_file(fmt::format("/proc/{}/status", process()));
    return status.substr(status.find("voluntary_ctxt_switches"));
  };
  wait_until("a second without waking", [&] {
    const std::string before = wake_ups();
    std::this_thread::sleep_for(1s);
    return wake_ups() == before;
  });
  keys("Right");
  see_title("draw 0, primitive 0");
}

TEST_F(Inspector, SavesAScreenshotWithoutADisplay) {
  record(built("samples/z_fighting") + " 4");
  const auto screenshot = [this](const std::string& options) {
    must_run("env -u DISPLAY glreel inspect a.reel --screenshot s.png --frame 2 " + options);
    return read_png(at("s.png"));
  };
  const auto first = screenshot("--draw 0 --primitive 0 --size 3840x2160 --scale 2.5");
  EXPECT_EQ(first.width, 3840);
  EXPECT_GT(std::ranges::count(first.pixels, red), 200'000);
  EXPECT_GT(std::ranges::count(screenshot("").pixels, blue), 3000);
  EXPECT_LT(std::ranges::count(screenshot("--show Depth").pixels, blue), 1000);
  EXPECT_THAT(run("glreel inspect a.reel --screenshot s.png --show nothing").err, testing::HasSubstr("choose from"));
  EXPECT_THAT(run("glreel inspect a.reel --screenshot s.png --finding 3").err, testing::HasSubstr("no finding 3"));
}

}  // namespace
}  // namespace glreel::test
