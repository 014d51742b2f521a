#include "inspector/illustration/contours.h"

namespace glreel::illustration {
namespace {

using analysis::Mask;

/// The pixels whose centres lie inside.
void fill_triangle(Mask& mask, const std::array<glm::vec2, 3>& contour) {
  const auto first_after = [](float edge, int limit) {
    return static_cast<int>(std::clamp(std::ceil(edge - 0.5F), 0.0F, static_cast<float>(limit)));
  };
  const auto [top, bottom] = std::ranges::minmax(contour, {}, [](glm::vec2 corner) { return corner.y; });
  for (int y = first_after(top.y, mask.height); y < first_after(bottom.y, mask.height); ++y) {
    const float centre = static_cast<float>(y) + 0.5F;
    int left = mask.width;
    int right = 0;
    for (std::size_t index = 0; index < contour.size(); ++index) {
      // From the upper end, so that two polygons agree on an edge that they share.
      const auto [from, to] = std::minmax({contour[index], contour[(index + 1) % contour.size()]},
                                          [](glm::vec2 one, glm::vec2 other) { return one.y < other.y; });
      if (centre < from.y || centre >= to.y) continue;
      const int x = first_after(std::lerp(from.x, to.x, (centre - from.y) / (to.y - from.y)), mask.width);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    if (left < right) std::fill_n(&mask.pixels[static_cast<std::size_t>(y) * mask.width + left], right - left, 1);
  }
}

}  // namespace

Mask area_of(const analysis::Positions& positions, const driver::Target& target) {
  Mask mask(target.width, target.height);
  positions.for_each_primitive([&](const analysis::Positions::Primitive& primitive) {
    const analysis::Contour contour = contour_of(positions, primitive, target.height);
    if (contour.size() < 3) draw_contour<std::uint8_t>(mask, contour, 1, 1);
    for (std::size_t index = 2; index < contour.size(); ++index)
      fill_triangle(mask, {contour[0], contour[index - 1], contour[index]});
  });
  return mask;
}

std::vector<std::array<glm::ivec2, 2>> edges_of(const Mask& mask) {
  constexpr std::size_t most = 20'000;
  const auto is_set = [&mask](glm::ivec2 pixel) {
    return mask.contains(pixel.x, pixel.y) && mask.at(pixel.x, pixel.y) != 0;
  };
  std::vector<std::array<glm::ivec2, 2>> edges;
  for (int y = 0; y <= mask.height && edges.size() < most; ++y) {
    for (int x = 0; x <= mask.width; ++x) {
      const glm::ivec2 pixel(x, y);
      if (is_set(pixel) != is_set({x - 1, y})) edges.push_back({pixel, {x, y + 1}});
      if (is_set(pixel) == is_set({x, y - 1})) continue;
      if (!edges.empty() && edges.back()[1] == pixel && edges.back()[0].y == y) {
        ++edges.back()[1].x;
      } else {
        edges.push_back({pixel, {x + 1, y}});
      }
    }
  }
  return edges;
}

}  // namespace glreel::illustration
