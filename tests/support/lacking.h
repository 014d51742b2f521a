// How a program of the tests says that the driver itself lacks what it needs. The test is then skipped.
#pragma once

#include <cstdio>
#include <cstdlib>

inline constexpr int status_of_lacking_driver = 77;

[[noreturn]] inline void exit_for_lack_of(const char* feature) {
  std::fprintf(stderr, "the driver lacks %s\n", feature);
  std::_Exit(status_of_lacking_driver);
}
