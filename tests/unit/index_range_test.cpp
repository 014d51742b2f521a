#include "driver/index_range.h"

#include <gtest/gtest.h>

#include <random>

namespace glreel::test {
namespace {

template <typename Index>
class IndexRange : public testing::Test {};
using IndexTypes = testing::Types<GLubyte, GLushort, GLuint>;
TYPED_TEST_SUITE(IndexRange, IndexTypes);

TYPED_TEST(IndexRange, IsThatOfAPlainLoopAtEveryLength) {
  std::mt19937 random(5);
  for (std::size_t count = 1; count < 200; ++count) {
    std::vector<TypeParam> indices(count);
    std::ranges::generate(indices, std::ref(random));
    for (const std::int64_t restart : {driver::no_restart, std::int64_t{std::ranges::min(indices)},
                                       std::int64_t{std::ranges::max(indices)}, std::int64_t{1} << 32}) {
      driver::ElementRange expected;
      for (const TypeParam index : indices) {
        if (index != restart) expected.include(index);
      }
      const driver::ElementRange range = driver::index_range(std::span<const TypeParam>(indices), restart);
      ASSERT_EQ(range.empty(), expected.empty());
      if (!range.empty()) ASSERT_EQ(std::pair(range.first, range.last), std::pair(expected.first, expected.last));
    }
  }
}

}  // namespace
}  // namespace glreel::test
