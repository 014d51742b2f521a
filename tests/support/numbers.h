#pragma once

#include <gmock/gmock.h>

#include "schema/json.h"

namespace glreel::test {

/// For a JSON number, or a list of them.
inline testing::AssertionResult are_near(const Json& actual, const std::vector<double>& expected,
                                         double tolerance = 1e-4) {
  const Json numbers = actual.is_array() ? actual : Json::array({actual});
  const auto is_near = [=](const Json& number, double wanted) {
    return number.is_number() && std::abs(number.get<double>() - wanted) <= tolerance;
  };
  if (std::equal(numbers.begin(), numbers.end(), expected.begin(), expected.end(), is_near))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual << " is not " << Json(expected);
}

/// One member of each element.
inline Json column(const Json& list, const char* member) {
  Json values = Json::array();
  for (const Json& element : list) values.push_back(element.value(member, Json()));
  return values;
}

}  // namespace glreel::test
