// A cube from -1 to 1, as corners and as faces that wind anticlockwise from outside.
#pragma once

#include <array>

namespace sample {

/// The bits of a corner's number say whether its x, y and z are positive.
constexpr std::array<float, 3> cube_corner(int corner) {
  return {(corner & 1) != 0 ? 1.0F : -1.0F, (corner & 2) != 0 ? 1.0F : -1.0F, (corner & 4) != 0 ? 1.0F : -1.0F};
}

struct CubeFace {
  std::array<float, 3> normal;
  std::array<int, 4> corners;
};

inline constexpr std::array<CubeFace, 6> cube_faces = {{{{0, 0, 1}, {4, 5, 7, 6}},
                                                        {{0, 0, -1}, {1, 0, 2, 3}},
                                                        {{1, 0, 0}, {5, 1, 3, 7}},
                                                        {{-1, 0, 0}, {0, 4, 6, 2}},
                                                        {{0, 1, 0}, {6, 7, 3, 2}},
                                                        {{0, -1, 0}, {0, 1, 5, 4}}}};

}  // namespace sample
