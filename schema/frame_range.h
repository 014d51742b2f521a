#pragma once

#include <cstdint>

namespace glreel {

/// Both ends are included.
struct FrameRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

}  // namespace glreel
