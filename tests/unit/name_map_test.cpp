#include "replay/name_map.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace glreel::replay {
namespace {

TEST(NameMap, KeepsAChosenNameApartFromAGeneratedOne) {
  NameMap names;
  names.pair(7, 1);
  EXPECT_EQ(names.to_driver(7), 1);
  EXPECT_NE(names.to_driver(1), 1);
  EXPECT_EQ(names.to_driver(0), 0);
  EXPECT_EQ(names.to_driver(4'000'000'000), 4'000'000'000);
}

TEST(NameMap, NeverMovesOrMergesLiveNames) {
  std::mt19937 random(3);
  // Half of them are beyond the dense table.
  const auto any_name = [&] { return static_cast<GLuint>(1 + random() % 30 + random() % 2 * 3'000'000'000U); };
  NameMap names;
  std::map<GLuint, GLuint> live;
  std::set<GLuint> in_driver;
  for (int step = 0; step < 20'000; ++step) {
    const GLuint recorded = any_name();
    if (live.contains(recorded)) {
      ASSERT_EQ(names.to_driver(recorded), live[recorded]);
      in_driver.erase(live.extract(recorded).mapped());
      continue;
    }
    if (const GLuint given = any_name(); !in_driver.contains(given)) {
      names.pair(recorded, given);
      ASSERT_EQ(names.to_driver(recorded), given);
    }
    live[recorded] = names.to_driver(recorded);
    ASSERT_TRUE(in_driver.insert(live[recorded]).second);
  }
}

}  // namespace
}  // namespace glreel::replay
