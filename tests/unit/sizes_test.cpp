#include "schema/sizes.h"

#include <gtest/gtest.h>

#include <climits>

namespace glreel {
namespace {

TEST(Sizes, OfImages) {
  EXPECT_EQ((ImageShape{GL_RGB, GL_UNSIGNED_BYTE, 5, 3}.size()), 45);
  EXPECT_EQ((ImageShape{GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 5, 3, 2}.size()), 60);
  EXPECT_EQ((ImageShape{GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 2}.size()), 16);
  EXPECT_EQ((ImageShape{GL_COLOR_INDEX, GL_BITMAP, 9, 4}.size()), 8);
}

TEST(Sizes, AreZeroForWhatGlRejects) {
  EXPECT_EQ((ImageShape{GL_RGB, GL_UNSIGNED_BYTE, -5, -3}.size()), 0);
  EXPECT_EQ((ImageShape{GL_TRIANGLES, GL_UNSIGNED_BYTE, 5, 3}.size()), 0);
  EXPECT_EQ((ImageShape{GL_RGB, GL_BITMAP, 5, 3}.size()), 0);
  EXPECT_EQ(indices_size(3, GL_FLOAT), 0);
  EXPECT_EQ(list_names_size(3, GL_DOUBLE), 0);
  EXPECT_EQ(control_point_count(GL_MAP1_VERTEX_3, 2, 4), 0);
}

TEST(Sizes, SaturateInsteadOfWrapping) {
  EXPECT_GT((ImageShape{GL_RGBA, GL_FLOAT, INT_MAX, INT_MAX, INT_MAX}.size()), std::int64_t{1} << 58);
}

TEST(Sizes, EndAtTheLastValueThatIsRead) {
  EXPECT_EQ(control_point_count(GL_MAP1_VERTEX_3, 5, 4), 18);
  EXPECT_EQ(control_point_count(GL_MAP2_TEXTURE_COORD_2, 2, 3, 8, 2), 14);
  EXPECT_EQ(strided_size(3, 32, 20), 84);
  EXPECT_EQ(list_names_size(4, GL_3_BYTES), 12);
}

}  // namespace
}  // namespace glreel
