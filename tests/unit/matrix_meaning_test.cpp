#include "inspector/analysis/matrix_meaning.h"

#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>
#include <random>

namespace glreel::analysis {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

class Meaning : public testing::Test {
 protected:
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  glm::vec3 any_vector() { return {between(-5, 5), between(-5, 5), between(-5, 5)}; }

 private:
  std::mt19937 random_{11};
};

TEST_F(Meaning, APerspectiveGivesBackItsArguments) {
  for (int turn = 0; turn < 200; ++turn) {
    const float angle = between(10, 150);
    const float aspect = between(0.3F, 3);
    const float nearest = between(0.1F, 2);
    const float farthest = nearest * between(2, 200);
    const DepthMapping mapping{.is_zero_to_one = turn % 2 == 1};
    const bool is_reversed = turn % 4 > 1;
    const auto make = mapping.is_zero_to_one ? glm::perspectiveRH_ZO<float> : glm::perspectiveRH_NO<float>;
    const glm::mat4 pure =
        make(glm::radians(angle), aspect, is_reversed ? farthest : nearest, is_reversed ? nearest : farthest);
    const glm::vec3 eye = any_vector();
    const bool has_view = turn % 8 > 3;
    const auto found = projection_of(has_view ? pure * glm::lookAt(eye, any_vector(), {0, 1, 0}) : pure, mapping);
    ASSERT_TRUE(found && found->is_perspective && !found->is_oblique);
    EXPECT_NEAR(found->field_of_view(), angle, 1e-3);
    EXPECT_NEAR(found->aspect(), aspect, 1e-4);
    EXPECT_NEAR(found->near_plane / nearest, 1, 1e-3);
    EXPECT_NEAR(found->far_plane / farthest, 1, 1e-3);
    EXPECT_EQ(found->is_reversed, is_reversed);
    ASSERT_EQ(found->view.has_value(), has_view);
    if (has_view) EXPECT_LT(glm::distance(glm::vec3(*placement_of(*found->view)->eye), eye), 1e-3);
  }
}

TEST_F(Meaning, OddPlanesAreToldAsTheyAre) {
  EXPECT_EQ(projection_of(glm::infinitePerspective(1.0F, 1.0F, 0.5F), {})->far_plane, infinity);
  EXPECT_EQ(projection_of(glm::tweakedInfinitePerspective(1.0F, 1.0F, 0.5F), {})->far_plane, infinity);
  EXPECT_EQ(projection_of(glm::perspective(1.0F, 1.0F, 0.0F, 50.0F), {})->near_plane, 0);
  EXPECT_NEAR(projection_of(glm::perspective(1.0F, 1.0F, -1.0F, 50.0F), {})->near_plane, -1, 1e-5);
  EXPECT_TRUE(projection_of(glm::perspective(1.0F, 1.0F, 1.0F, 50.0F), {1, 0})->is_reversed);
  EXPECT_NEAR(projection_of(glm::frustum(1.0F, 3.0F, -1.0F, 1.0F, 2.0F, 9.0F), {})->left, 0.5, 1e-6);
  const auto flat = projection_of(glm::ortho(0.0F, 640.0F, 480.0F, 0.0F, -2.0F, 6.0F), {});
  EXPECT_LT(glm::distance(glm::dvec4(flat->left, flat->right, flat->bottom, flat->top), glm::dvec4(0, 640, 480, 0)),
            1e-3);
  EXPECT_EQ(glm::dvec2(flat->near_plane, flat->far_plane), glm::dvec2(-2, 6));
  EXPECT_FALSE(projection_of(glm::mat4(0), {}));
}

TEST_F(Meaning, OtherPlanesGiveTheMatrixThatWouldHaveHadThem) {
  const auto expect_same = [](const glm::mat4& first, const glm::mat4& second) {
    for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(first[column], second[column]), 1e-4);
  };
  const glm::mat4 view = glm::lookAt(any_vector(), any_vector(), {0, 1, 0});
  expect_same(with_planes(glm::perspective(1.0F, 2.0F, 0.0F, 50.0F) * view, {}, 2, 30),
              glm::perspective(1.0F, 2.0F, 2.0F, 30.0F) * view);
  expect_same(with_planes(glm::perspectiveRH_ZO(1.0F, 2.0F, 50.0F, 1.0F), {.is_zero_to_one = true}, 3, {}),
              glm::perspectiveRH_ZO(1.0F, 2.0F, 50.0F, 3.0F));
  expect_same(with_planes(glm::ortho(0.0F, 4.0F, 0.0F, 3.0F, -1.0F, 1.0F), {}, {}, 9),
              glm::ortho(0.0F, 4.0F, 0.0F, 3.0F, -1.0F, 9.0F));
}

TEST_F(Meaning, APlacementRebuildsItsMatrix) {
  for (int turn = 0; turn < 200; ++turn) {
    const glm::dvec3 scale = any_vector();
    const auto build = [](glm::dvec3 position, double angle, glm::dvec3 axis, glm::dvec3 factors) {
      return glm::scale(glm::rotate(glm::translate(glm::dmat4(1), position), glm::radians(angle), axis), factors);
    };
    const glm::dmat4 matrix = build(any_vector(), between(0, 360), any_vector(), scale);
    const Placement found = *placement_of(matrix);
    EXPECT_EQ(found.is_mirrored, scale.x * scale.y * scale.z < 0);
    EXPECT_FALSE(found.is_sheared);
    for (int column = 0; column < 4; ++column)
      EXPECT_LT(glm::distance(build(found.position, found.angle, found.axis, found.scale)[column], matrix[column]),
                1e-6);
  }
  EXPECT_TRUE(placement_of(glm::rotate(glm::scale(glm::dmat4(1), {1, 3, 1}), 0.5, {0, 0, 1}))->is_sheared);
}

}  // namespace
}  // namespace glreel::analysis
