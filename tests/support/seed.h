#pragma once

#include <gtest/gtest.h>

namespace glreel::test {

/// Always the same, unless --gtest_shuffle asks for another in each of --gtest_repeat's rounds.
inline unsigned property_seed() {
  return GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1;
}

}  // namespace glreel::test
