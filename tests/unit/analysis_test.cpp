#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "inspector/analysis/depth_scale.h"
#include "inspector/analysis/outline.h"
#include "inspector/analysis/primitives.h"
#include "schema/error.h"

namespace glreel::analysis {
namespace {

double stored_depth(const glm::mat4& projection, float distance, const DepthMapping& mapping) {
  const glm::dvec4 clip = glm::dmat4(projection) * glm::dvec4(0, 0, -distance, 1);
  const double unit = mapping.is_zero_to_one ? clip.z / clip.w : (clip.z / clip.w + 1) / 2;
  return mapping.near_value + unit * (mapping.far_value - mapping.near_value);
}

TEST(DepthScale, UndoesEveryKindOfProjection) {
  const std::array<std::pair<glm::mat4, DepthMapping>, 5> cases = {{
      {glm::perspective(1.0F, 1.5F, 2.0F, 50.0F), {}},
      {glm::frustum(-1.0F, 3.0F, 0.0F, 1.0F, 2.0F, 50.0F), {0.25, 0.75}},
      {glm::perspectiveRH_ZO(1.0F, 1.0F, 50.0F, 2.0F), {0, 1, true}},
      {glm::perspective(1.0F, 1.0F, 2.0F, 50.0F), {1, 0}},
      {glm::ortho(-1.0F, 1.0F, -1.0F, 1.0F, 2.0F, 50.0F), {}},
  }};
  for (const auto& [projection, mapping] : cases) {
    const auto scale = depth_scale_of(projection, mapping);
    ASSERT_TRUE(scale);
    EXPECT_NEAR(scale->near_plane, 2, 1e-3);
    EXPECT_NEAR(scale->far_plane, 50, 1e-3);
    EXPECT_NEAR(scale->distance(stored_depth(projection, 7, mapping)), 7, 1e-4);
  }
}

TEST(DepthScale, FindsTheProjectionInAProductWithViewAndModel) {
  const glm::mat4 projection = glm::perspective(1.0F, 1.0F, 2.0F, 50.0F);
  const glm::mat4 view = glm::lookAt(glm::vec3(3, 4, 5), glm::vec3(0), glm::vec3(0, 1, 0));
  const auto scale = depth_scale_of(glm::scale(projection * view, glm::vec3(2, 3, 0.5)), {});
  ASSERT_TRUE(scale);
  EXPECT_NEAR(scale->distance(stored_depth(projection, 7, {})), 7, 1e-3);
}

TEST(DepthScale, IsUnknownForAProjectionThatLosesDepth) {
  EXPECT_FALSE(depth_scale_of(glm::perspective(1.0F, 1.0F, 0.0F, 50.0F), {}));
  EXPECT_FALSE(depth_scale_of(glm::mat4(0), {}));
}

TEST(DepthRange, LeavesOutTheBackground) {
  driver::DepthImage depth(4, 1);
  depth.pixels = {1, 0.5F, 0.25F, 1};
  EXPECT_EQ(drawn_range(depth, 1, {})->nearest, 0.25F);
  EXPECT_EQ(drawn_range(depth, 1, {})->farthest, 0.5F);
  EXPECT_FALSE(drawn_range(driver::DepthImage(4, 1), 0, {}));
}

TEST(Topology, LeavesOutIncompletePrimitives) {
  EXPECT_EQ(Topology{GL_TRIANGLES}.primitives(8), 2);
  EXPECT_EQ(Topology{GL_QUAD_STRIP}.primitives(7), 2);
  EXPECT_EQ(Topology{GL_POLYGON}.primitives(2), 0);
  EXPECT_EQ(Topology{GL_LINE_LOOP}.primitives(1), 0);
  EXPECT_EQ(Topology{GL_TRIANGLE_STRIP_ADJACENCY}.primitives(10), 3);
  EXPECT_EQ((Topology{GL_PATCHES, 4}.primitives(9)), 2);
  EXPECT_EQ(Topology{GL_FLOAT}.primitives(9), 0);
}

FrameOutline three_draws() {
  FrameOutline outline{4};
  for (const std::uint64_t primitives : {2, 0, 3}) outline.add_draw(primitives);
  return outline;
}

TEST(FrameOutline, StepsThroughEveryPrimitiveAndBack) {
  const std::vector<Position> order = {std::nullopt, Step{0, 0}, Step{0, 1}, Step{1, 0},
                                       Step{2, 0},   Step{2, 1}, Step{2, 2}, std::nullopt};
  for (std::size_t index = 1; index < order.size(); ++index) {
    EXPECT_EQ(three_draws().step_primitive(order[index - 1], Heading::forward), order[index]);
    EXPECT_EQ(three_draws().step_primitive(order[index], Heading::back), order[index - 1]);
  }
  EXPECT_EQ(FrameOutline{}.step_primitive(std::nullopt, Heading::forward), std::nullopt);
}

TEST(FrameOutline, StepsToTheEndsOfDraws) {
  EXPECT_EQ(three_draws().step_draw(Step{1, 0}, Heading::forward), (Step{2, 2}));
  EXPECT_EQ(three_draws().step_draw(Step{1, 0}, Heading::back), (Step{0, 1}));
  EXPECT_THROW((void)three_draws().checked_step(3, 0), Error);
  EXPECT_THROW((void)three_draws().checked_step(2, 3), Error);
}

}  // namespace
}  // namespace glreel::analysis
