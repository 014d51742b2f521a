#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

constexpr driver::Rgba red = {235, 76, 66, 255};
constexpr driver::Rgba blue = {71, 133, 250, 255};
constexpr driver::Rgba outline = {255, 214, 64, 255};

class Inspector : public Scratch {
 protected:
  Inspector() { must_run("glreel record -o a.reel -- " + built("samples/z_fighting") + " 4"); }

  [[nodiscard]] driver::ColorImage screenshot(const std::string& options) const {
    must_run("env -u DISPLAY glreel inspect a.reel --screenshot s.png " + options);
    return read_png(at("s.png"));
  }

  /// Opens the window, and runs shell commands beside it. `shows TEXT` waits for a title that ends so.
  void drive(const std::string& options, const std::string& script) const {
    must_run("set -e; glreel inspect " + options + R"sh( & inspector=$!
      trap 'kill $inspector 2>/dev/null || true' EXIT
      shows() { window=$(timeout 30 xdotool search --sync --onlyvisible --name "^glreel.*$1\$") || { echo "never saw $1" >&2; exit 1; }; }
      point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.2; }
      press() { xdotool mousedown 1 sleep 0.2 mouseup 1; }
      )sh" + script +
             "\nxdotool key q; wait $inspector");
  }
};

TEST_F(Inspector, ScreenshotShowsTheStepWithItsOutline) {
  const auto count = [](const driver::ColorImage& image, driver::Rgba color) {
    return std::ranges::count(image.pixels, color);
  };
  const auto first = screenshot("--frame 2 --draw 0 --primitive 0");
  EXPECT_GT(count(first, red), 15'000);
  EXPECT_EQ(count(first, blue), 0);
  EXPECT_GT(count(first, outline), 1000);
  const auto presented = screenshot("--frame 2");
  EXPECT_GT(count(presented, blue), 3000);
  EXPECT_EQ(count(presented, outline), 0);
  EXPECT_FALSE(are_same(presented, screenshot("--frame 2 --pixel 200,200")));
}

TEST_F(Inspector, StepsWithKeysAndMouse) {
  drive("a.reel", R"sh(
    shows 'frame 1'; point 700 300
    xdotool key Right; shows 'frame 1, draw 0, primitive 0'
    xdotool key Right Right Left; shows 'frame 1, draw 0, primitive 1'
    xdotool key Next Next; shows 'frame 3'
    xdotool key Up; shows 'frame 3, draw 0, primitive 2'
    point 70 21; press; shows 'frame 2'
    point 100 106; press; shows 'frame 2, draw 0, primitive 2')sh");
}

TEST_F(Inspector, AsksForAFileWhenGivenNone) {
  drive("",
        "shows ''; point 700 300; sleep 1; xdotool type a.reel; xdotool sleep 0.3 keydown Return sleep 0.3 keyup "
        "Return; shows 'a.reel, frame 1'");
}

}  // namespace
}  // namespace glreel::test
