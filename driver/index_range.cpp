#include "driver/index_range.h"

namespace glreel::driver {
namespace {

template <typename Index>
[[gnu::always_inline]] inline ElementRange range_of(std::span<const Index> indices, std::int64_t restart) {
  constexpr Index most = std::numeric_limits<Index>::max();
  const bool can_restart = restart >= 0 && restart <= most;
  const auto skipped = static_cast<Index>(restart);
  Index low = most;
  Index high = 0;
  // Without branches, so that the compiler turns it into vector instructions.
  for (const Index index : indices) {
    const auto ignore = static_cast<Index>(-static_cast<int>(can_restart & (index == skipped)));
    low = std::min<Index>(low, index | ignore);
    high = std::max<Index>(high, index & ~ignore);
  }
  return {low, high};
}

// The oldest processors have no minimum of wide unsigned numbers, so the loader picks one of two versions.
[[gnu::target_clones("avx2", "default")]] ElementRange wide_range(std::span<const GLushort> indices,
                                                                  std::int64_t restart) {
  return range_of(indices, restart);
}

[[gnu::target_clones("avx2", "default")]] ElementRange wide_range(std::span<const GLuint> indices,
                                                                  std::int64_t restart) {
  return range_of(indices, restart);
}

}  // namespace

ElementRange index_range(std::span<const GLubyte> indices, std::int64_t restart) { return range_of(indices, restart); }

ElementRange index_range(std::span<const GLushort> indices, std::int64_t restart) {
  return wide_range(indices, restart);
}

ElementRange index_range(std::span<const GLuint> indices, std::int64_t restart) { return wide_range(indices, restart); }

}  // namespace glreel::driver
