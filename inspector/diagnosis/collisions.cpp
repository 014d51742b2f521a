#include "inspector/diagnosis/collisions.h"

namespace glreel::diagnosis {
namespace {

/// Worked out from the distance where that is possible, since a tiny near plane leaves few digits in clip z.
double exact_depth(const SceneDraw& draw, const Layer& layer) {
  if (!draw.is_perspective || !draw.scale || draw.polygon_offset != std::array<float, 2>{}) return layer.depth;
  const double depth = draw.scale->stored(layer.distance);
  return std::abs(depth - layer.depth) < 1e-5 ? depth : layer.depth;
}

/// The same vertices give the same depths, whatever the rounding.
bool are_identical(const Layer& first, const Layer& second) {
  return first.distance == second.distance && first.slope == second.slope && first.depth == second.depth;
}

std::optional<Collision> collide(const Case& known, const LayerImage& image, const Layer& earlier, const Layer& later) {
  const SceneDraw& first = known.draw_of(earlier);
  const SceneDraw& second = known.draw_of(later);
  if (!first.writes_depth || id_of(earlier) == id_of(later) || !are_comparable(known.scene, earlier, later) ||
      are_identical(earlier, later))
    return std::nullopt;
  if (second.depth_function == GL_ALWAYS || second.depth_function == GL_EQUAL) return std::nullopt;
  // Vertices snap to a 256th of a pixel, which tilts a polygon by that much.
  const double snapping = std::max(earlier.slope, later.slope) / 200;
  const double steps = 2.5 * image.step_at(later.depth);
  const double apart = std::abs(exact_depth(first, earlier) - exact_depth(second, later));
  if (apart > std::max(snapping, steps)) return std::nullopt;
  const double gap = std::abs(earlier.distance - later.distance);
  const double noise = (first.is_perspective ? 1e-5 * earlier.distance : 2e-7) +
                       std::max(earlier.distance_slope, later.distance_slope) / 100;
  if (gap <= noise && first.polygon_offset != second.polygon_offset && apart > snapping / 2) return std::nullopt;
  return Collision{&earlier, &later, gap > noise};
}

}  // namespace

void find_collisions(const Case& known,
                     const std::function<void(const LayerImage&, std::size_t, const Collision&)>& visit) {
  const auto takes_part = [&known](const Layer& layer) {
    const SceneDraw& draw = known.draw_of(layer);
    return layer.is_rasterised() && !layer.is_erased && draw.tests_depth && draw.writes_color;
  };
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    const Layer* seen = image.target().target.depth_bits > 0 ? seen_in(known.scene, layers) : nullptr;
    if (!seen || !takes_part(*seen)) return;
    for (const Layer& other : layers) {
      const auto collision = &other == seen || !takes_part(other)
                                 ? std::nullopt
                                 : collide(known, image, *std::min(seen, &other), *std::max(seen, &other));
      if (collision) visit(image, pixel, *collision);
    }
  });
}

}  // namespace glreel::diagnosis
