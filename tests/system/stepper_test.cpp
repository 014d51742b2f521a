#include "inspector/analysis/stepper.h"

#include "inspector/analysis/moments.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using analysis::Step;

class Stepping : public Scratch, public testing::WithParamInterface<const char*> {
 protected:
  void open(const std::string& program) {
    must_run("glreel record -o a.reel -- " + program);
    trace_.emplace(at("a.reel"));
    const auto fail = [](const std::string& reason) {
      // Steps are held against replay, which keeps it.
      if (reason.find("loses the front buffer") == std::string::npos) ADD_FAILURE() << reason;
    };
    replay::play(
        *trace_, *platform,
        {.on_picture = [this](replay::Picture picture) { plain.push_back(std::move(picture)); }, .reads_depth = true},
        fail);
    stepper.emplace(*trace_, *platform, fail);
  }

  std::vector<replay::Picture> plain;

 private:
  std::optional<Trace> trace_;

 protected:
  std::unique_ptr<replay::Platform> platform = replay::open_headless_platform();
  std::optional<analysis::Stepper> stepper;
};

std::string name_of(const testing::TestParamInfo<const char*>& info) { return info.param; }

/// The pixels that differ.
analysis::Mask difference(const driver::ColorImage& before, const driver::ColorImage& after) {
  analysis::Mask mask(after.width, after.height);
  std::ranges::transform(before.pixels, after.pixels, mask.pixels.begin(),
                         [](auto first, auto second) { return first[1] != second[1]; });
  return mask;
}

class WayOfDrawing : public Stepping {};

TEST_P(WayOfDrawing, BuildsThePictureUpOnePrimitiveAtATime) {
  open(scene(GetParam()));
  const bool is_listed = std::string_view(GetParam()).starts_with("listed");
  const std::size_t first = is_listed ? 1 : 0;
  stepper->open(2);
  ASSERT_EQ(stepper->outline().draws(), first + 10);
  constexpr std::array<std::uint64_t, 10> primitives_of_eight_vertices = {8, 4, 8, 7, 2, 6, 6, 2, 3, 1};
  driver::ColorImage before(128, 128);
  for (GLenum mode = 0; mode < 10; ++mode) {
    const analysis::DrawSummary& draw = stepper->facts().draws[first + mode].summary;
    EXPECT_EQ(draw.mode, mode);
    EXPECT_EQ(draw.vertices, 8);
    EXPECT_EQ(draw.lists, is_listed ? (std::vector<GLuint>{1, 2}) : std::vector<GLuint>());
    ASSERT_EQ(draw.primitives, primitives_of_eight_vertices.at(mode));
    for (std::uint64_t primitive = 0; primitive < draw.primitives; ++primitive) {
      const auto view = stepper->view({Step{first + mode, primitive}});
      const auto covered = stepper->coverage(first + mode, primitive, analysis::Test::cull);
      // Blending adds, so what a step changes is exactly what its primitive covers.
      EXPECT_TRUE(covered == difference(before, view.color)) << "mode " << mode << ", primitive " << primitive;
      EXPECT_GT(std::ranges::count(covered.pixels, 1), 0);
      before = view.color;
    }
  }
  EXPECT_TRUE(are_same(before, plain[2].color));
}

INSTANTIATE_TEST_SUITE_P(, WayOfDrawing,
                         testing::Values("blocks", "arrays", "buffers", "elements", "listed_blocks", "listed_arrays",
                                         "listed_buffers", "listed_elements"),
                         name_of);

class AnyOrder : public Stepping {};

TEST_P(AnyOrder, ShowsWhatPlainReplayShowsAndLeavesNoMark) {
  const std::string name = GetParam();
  open(name.starts_with("sample_") ? built("samples/" + name.substr(7)) + " 3" : scene(name));
  for (const replay::Picture& picture : plain) EXPECT_EQ(check_steps(*stepper, *platform, picture, 3), Faults());
}

INSTANTIATE_TEST_SUITE_P(, AnyOrder,
                         testing::Values("sample_primitives", "sample_robot_arm", "sample_tetrahedron",
                                         "sample_textured_cubes", "sample_z_fighting", "display_lists", "evaluators",
                                         "indexed_draws", "multisampling", "single_buffer", "render_to_texture",
                                         "shader_attributes", "shared_contexts", "bitmaps", "failing_calls",
                                         "select_and_feedback", "front_and_back", "accumulation", "persistent_mappings",
                                         "indirect_draws", "queries_and_labels"),
                         name_of);

class Rewinding : public Stepping {};

TEST_P(Rewinding, ShowsWhatAFreshReplayShows) {
  open(scene(GetParam()) + " 4");
  for (const replay::Picture& picture : plain) {
    EXPECT_EQ(check_steps(*stepper, *platform, picture, 8), Faults());
    if (picture.frame > 1) EXPECT_EQ(stepper->can_rewind(), std::string_view(GetParam()).starts_with("rewinds"));
  }
}

INSTANTIATE_TEST_SUITE_P(, Rewinding,
                         testing::Values("rewinds_turning", "rewinds_uniform", "rewinds_trails", "rewinds_two_passes",
                                         "rewinds_two_outputs", "late_texture", "late_vertices", "growing_stack"),
                         name_of);

TEST_F(Stepping, GivesDistancesAndContours) {
  open(scene("distances"));
  stepper->open(1);
  const auto view = stepper->view({Step{1, 0}});
  EXPECT_EQ(view.color.at(40, 64), (driver::Rgba{255, 0, 0, 255}));
  EXPECT_NEAR(view.depth_scale->distance(view.depth.at(40, 64)), 4, 1e-4);
  EXPECT_NEAR(view.depth_scale->distance(view.depth.at(100, 64)), 8, 1e-4);
  EXPECT_EQ(view.depth.at(100, 2), view.depth_clear_value);
  EXPECT_EQ(view.contours, (std::vector<analysis::Contour>{{{32, 80}, {128, 80}, {128, 48}, {32, 48}}}));
  // A third of it is behind the red square.
  EXPECT_EQ(std::ranges::count(stepper->coverage(1, std::nullopt, analysis::Test::depth).pixels, 1), 96 * 32);
  EXPECT_EQ(std::ranges::count(stepper->coverage(1, std::nullopt, analysis::Test::none).pixels, 1), 64 * 32);
  // The overlay's projection does not change what the depths mean.
  EXPECT_NEAR(stepper->view({Step{2, 0}}).depth_scale->far_plane, 20, 1e-3);
  EXPECT_NEAR(stepper->view({}).depth_scale->near_plane, 2, 1e-4);
  EXPECT_EQ(count_colors(stepper->view(moment_after_other(stepper->facts(), 0)).color), 1);
}

TEST_F(Stepping, FindsTheProjectionAmongUniforms) {
  open(built("samples/textured_cubes") + " 1");
  stepper->open_first_drawn();
  const auto view = stepper->view({Step{3, 0}});
  EXPECT_NEAR(view.depth_scale->near_plane, 0.5, 1e-4);
  EXPECT_NEAR(view.depth_scale->far_plane, 60, 1e-2);
}

TEST_F(Stepping, ShowsTheFramebufferThatIsDrawnOn) {
  open(scene("render_to_texture"));
  stepper->open(1);
  const auto view = stepper->view({Step{0, 0}});
  EXPECT_NE(view.target.framebuffer, 0);
  ASSERT_EQ(view.color.width, 32);
  EXPECT_EQ(view.color.at(1, 1), (driver::Rgba{255, 0, 0, 255}));
  EXPECT_EQ(view.color.at(12, 16), (driver::Rgba{255, 255, 255, 255}));
}

TEST_F(Stepping, ShowsEachOutputOfADraw) {
  open(scene("rewinds_two_outputs"));
  stepper->open(2);
  EXPECT_EQ(stepper->view({Step{0, 0}}).color_buffers, 2);
  EXPECT_EQ(stepper->view({Step{0, 0}}, 0).color.at(40, 64), (driver::Rgba{51, 0, 0, 255}));
  EXPECT_EQ(stepper->view({Step{0, 0}}, 1).color.at(40, 64), (driver::Rgba{0, 0, 51, 255}));
}

}  // namespace
}  // namespace glreel::test
