// A trace in the form that the fuzzer mutates: its records without compression or checksums, each after a marker and
// its kind. The first byte chooses what is done with it.
#pragma once

#include <string_view>

namespace glreel::test {

inline constexpr std::string_view record_marker = "\nREC";

}  // namespace glreel::test
