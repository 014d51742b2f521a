// Pictures in memory, top row first.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace glreel::driver {

template <typename Pixel>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Image() = default;
  Image(int width, int height) : width(width), height(height), pixels(static_cast<std::size_t>(width) * height) {}

  [[nodiscard]] bool empty() const { return pixels.empty(); }
  [[nodiscard]] bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

using Rgba = std::array<std::uint8_t, 4>;
using ColorImage = Image<Rgba>;
/// As the depth buffer holds it, from 0 to 1.
using DepthImage = Image<float>;

}  // namespace glreel::driver
