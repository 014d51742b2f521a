#include "inspector/analysis/stepper.h"

#include <random>

#include "replay/playback.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using analysis::Step;
using analysis::View;

class Stepping : public Scratch, public testing::WithParamInterface<const char*> {
 protected:
  void open(const std::string& program) {
    must_run("glreel record -o a.reel -- " + program);
    trace_.emplace(at("a.reel"));
    const auto fail = [](const std::string& reason) { ADD_FAILURE() << reason; };
    replay::play(
        *trace_, *platform_,
        {.on_picture = [this](replay::Picture picture) { plain.push_back(std::move(picture)); }, .reads_depth = true},
        fail);
    stepper.emplace(*trace_, *platform_, fail);
  }

  std::vector<replay::Picture> plain;

 private:
  std::optional<Trace> trace_;
  std::unique_ptr<replay::Platform> platform_ = replay::open_headless_platform();

 protected:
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
  const auto outline = stepper->outline(2);
  ASSERT_EQ(outline->draws.size(), first + 10);
  constexpr std::array<std::uint64_t, 10> primitives_of_eight_vertices = {8, 4, 8, 7, 2, 6, 6, 2, 3, 1};
  driver::ColorImage before(128, 128);
  for (GLenum mode = 0; mode < 10; ++mode) {
    const analysis::DrawSummary& draw = outline->draws[first + mode];
    EXPECT_EQ(draw.mode, mode);
    EXPECT_EQ(draw.vertices, 8);
    EXPECT_EQ(draw.lists, is_listed ? (std::vector<GLuint>{1, 2}) : std::vector<GLuint>());
    ASSERT_EQ(draw.primitives, primitives_of_eight_vertices.at(mode));
    for (std::uint64_t primitive = 0; primitive < draw.primitives; ++primitive) {
      const auto view = stepper->view(2, Step{first + mode, primitive});
      // Blending adds, so what a step changes is exactly what its primitive covers.
      EXPECT_TRUE(view->primitive_mask == difference(before, view->color))
          << "mode " << mode << ", primitive " << primitive;
      EXPECT_GT(std::ranges::count(view->primitive_mask.pixels, 1), 0);
      before = view->color;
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
  std::vector<std::tuple<std::uint64_t, Step, std::shared_ptr<const View>>> seen;
  std::mt19937 random(5);
  for (std::uint64_t frame = 0; frame < plain.size(); ++frame) {
    EXPECT_TRUE(are_same(stepper->view(frame, std::nullopt)->color, plain[frame].color)) << "frame " << frame;
    EXPECT_TRUE(stepper->view(frame, std::nullopt)->depth == plain[frame].depth);
    const auto outline = stepper->outline(frame);
    for (std::size_t draw = 0; draw < outline->draws.size(); ++draw) {
      const Step step{draw, random() % (outline->end_of(draw).primitive + 1)};
      seen.emplace_back(frame, step, stepper->view(frame, step));
    }
  }
  ASSERT_FALSE(seen.empty());
  std::ranges::shuffle(seen, random);
  seen.resize(std::min<std::size_t>(seen.size(), 6));
  for (const auto& [frame, step, first_view] : seen) {
    if (random() % 2 != 0) stepper->prepare();
    const auto view = stepper->view(frame, step);
    EXPECT_TRUE(are_same(view->color, first_view->color)) << "frame " << frame << ", draw " << step.draw;
    EXPECT_TRUE(view->depth == first_view->depth && view->primitive_mask == first_view->primitive_mask);
  }
}

INSTANTIATE_TEST_SUITE_P(, AnyOrder,
                         testing::Values("sample_primitives", "sample_robot_arm", "sample_tetrahedron",
                                         "sample_textured_cubes", "sample_z_fighting", "display_lists", "evaluators",
                                         "indexed_draws", "multisampling", "single_buffer", "render_to_texture",
                                         "shader_attributes", "shared_contexts", "bitmaps", "failing_calls",
                                         "select_and_feedback", "front_and_back", "accumulation", "persistent_mappings",
                                         "indirect_draws", "queries_and_labels"),
                         name_of);

TEST_F(Stepping, GivesDistancesAndMatrices) {
  open(scene("distances"));
  const auto view = stepper->view(1, Step{1, 0});
  EXPECT_EQ(view->color.at(40, 64), (driver::Rgba{255, 0, 0, 255}));
  EXPECT_NEAR(view->depth_scale->distance(view->depth.at(40, 64)), 4, 1e-4);
  EXPECT_NEAR(view->depth_scale->distance(view->depth.at(100, 64)), 8, 1e-4);
  EXPECT_EQ(view->depth.at(100, 2), view->depth_clear_value);
  // Its hidden part is outlined too.
  EXPECT_EQ(std::ranges::count(view->primitive_mask.pixels, 1), 96 * 32);
  ASSERT_EQ(view->stacks.size(), 3);
  ASSERT_EQ(view->stacks[0].levels.size(), 2);
  EXPECT_EQ(view->stacks[0].levels[0][3].z, -8);
  EXPECT_EQ(view->stacks[0].levels[1][3].z, -4);
  EXPECT_EQ(view->stacks[1].levels[0][2].w, -1);
  EXPECT_EQ(view->stacks[2].levels[0][0].x, 3);
  EXPECT_EQ(view->calls, std::vector<std::string>{"glRectf(-4, -2, 8, 2)"});
  // The overlay's projection does not change what the depths mean.
  EXPECT_NEAR(stepper->view(1, Step{2, 0})->depth_scale->far_plane, 20, 1e-3);
  EXPECT_NEAR(stepper->view(1, std::nullopt)->depth_scale->near_plane, 2, 1e-4);
}

TEST_F(Stepping, FindsTheProjectionAmongUniforms) {
  open(built("samples/textured_cubes") + " 1");
  const auto view = stepper->view(stepper->first_drawn_frame(), Step{3, 0});
  EXPECT_EQ(view->uniforms.size(), 3);
  EXPECT_NEAR(view->depth_scale->near_plane, 0.5, 1e-4);
  EXPECT_NEAR(view->depth_scale->far_plane, 60, 1e-2);
}

TEST_F(Stepping, ShowsTheFramebufferThatIsDrawnOn) {
  open(scene("render_to_texture"));
  const auto view = stepper->view(1, Step{0, 0});
  EXPECT_NE(view->target.framebuffer, 0);
  ASSERT_EQ(view->color.width, 32);
  EXPECT_EQ(view->color.at(1, 1), (driver::Rgba{255, 0, 0, 255}));
  EXPECT_EQ(view->color.at(12, 16), (driver::Rgba{255, 255, 255, 255}));
}

}  // namespace
}  // namespace glreel::test
