// A program is run alone, run under the recorder, and replayed in a window and headless. All four show the same.
#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using Pictures = std::vector<driver::ColorImage>;

/// GLFW presents an empty picture for each window that it makes, which the witness does not see.
Pictures without_blanks(Pictures pictures) {
  std::erase_if(pictures, [](const auto& picture) { return count_colors(picture) == 1; });
  return pictures;
}

void expect_same(const Pictures& seen, const Pictures& other, const std::string& what) {
  ASSERT_EQ(other.size(), seen.size()) << what;
  for (std::size_t index = 0; index < seen.size(); ++index)
    EXPECT_TRUE(are_same(seen[index], other[index])) << what << ", picture " << index;
}

class RoundTrip : public Scratch, public testing::WithParamInterface<const char*> {
 protected:
  /// Returns what the program shows when it runs alone.
  Pictures record(const std::string& program) {
    const std::string witness = "LD_LIBRARY_PATH=" + built("tests") + " LD_PRELOAD=libscreen_witness.so ";
    must_run("mkdir alone && WITNESS=alone " + witness + program);
    must_run("mkdir recorded && WITNESS=recorded " + witness + "glreel record -o a.reel -- " + program);
    Pictures seen = pictures_in("alone");
    EXPECT_GE(without_blanks(seen).size(), 3);
    EXPECT_FALSE(are_same(seen.at(0), seen.at(1))) << "frames must differ, or a replay that repeats one would pass";
    expect_same(seen, pictures_in("recorded"), "under the recorder");
    return seen;
  }

  void expect_replay(const Pictures& seen, const std::string& prefix, const std::string& folder) {
    const Outcome replay = run(prefix + " glreel replay a.reel --snapshots " + folder);
    ASSERT_EQ(replay.status, 0) << replay.err;
    EXPECT_EQ(replay.err, "");
    expect_same(seen, without_blanks(pictures_in(folder)), folder);
  }

  void expect_exact(const std::string& program) {
    const Pictures seen = record(program);
    expect_replay(seen, "", "windowed");
    expect_replay(seen, "env -u DISPLAY", "headless");
  }
};

std::string name_of(const testing::TestParamInfo<const char*>& info) { return info.param; }

class Sample : public RoundTrip {};
TEST_P(Sample, IsExact) { expect_exact(built("samples/") + GetParam() + " 4"); }
INSTANTIATE_TEST_SUITE_P(, Sample,
                         testing::Values("primitives", "pyramid_and_cube", "robot_arm", "tetrahedron", "textured_cubes",
                                         "z_fighting"),
                         name_of);

class Scene : public RoundTrip {};
TEST_P(Scene, IsExact) { expect_exact(scene(GetParam())); }
INSTANTIATE_TEST_SUITE_P(, Scene,
                         testing::Values("attribute_types", "lighting_and_fog", "attribute_stacks", "display_lists",
                                         "evaluators", "select_and_feedback", "failing_calls", "no_depth_bits",
                                         "multisampling", "single_buffer", "changing_arrays", "indexed_draws",
                                         "array_elements", "interleaved_arrays", "stale_array", "large_arrays",
                                         "mapped_buffers", "shader_attributes", "texture_uploads", "bitmaps",
                                         "pixel_buffers", "render_to_texture", "resizing", "shared_contexts", "x_font"),
                         name_of);

TEST_F(RoundTrip, AccumulatesInAWindowAndSaysThatItCannotHeadless) {
  expect_replay(record(scene("accumulation")), "", "windowed");
  EXPECT_THAT(run("glreel replay --headless a.reel").err, testing::HasSubstr("accumulation buffer"));
}

class Loader : public RoundTrip {};
TEST_P(Loader, IsCaught) {
  must_run("glreel record -o a.reel -- " + built("tests/with_") + GetParam());
  Pictures bars(3, driver::ColorImage(64, 64));
  for (std::size_t frame = 0; frame < bars.size(); ++frame) {
    for (std::size_t pixel = 0; pixel < bars[frame].pixels.size(); ++pixel) {
      bars[frame].pixels[pixel] = pixel % 64 < 16 * (frame + 1) ? driver::Rgba{0, 255, 0} : driver::Rgba{255, 0, 0};
    }
  }
  expect_replay(bars, "", "windowed");
  expect_replay(bars, "env -u DISPLAY", "headless");
}
INSTANTIATE_TEST_SUITE_P(, Loader, testing::Values("glew", "epoxy", "sdl", "glut", "egl"), name_of);

}  // namespace
}  // namespace glreel::test
