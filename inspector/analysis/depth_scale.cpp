#include "inspector/analysis/depth_scale.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace glreel::analysis {

std::optional<DepthScale> depth_scale_of(const glm::mat4& projection, const DepthMapping& mapping) {
  const glm::dvec4 z_row = glm::row(projection, 2);
  const glm::dvec4 w_row = glm::row(projection, 3);
  const glm::dvec3 z_axis(z_row);
  const glm::dvec3 w_axis(w_row);
  DepthScale scale{.is_perspective = glm::length(w_axis) > 0};
  // First for normalised device depth.
  if (scale.is_perspective) {
    // Clip w is the distance, and clip z is a multiple of it plus a constant.
    scale.offset = glm::dot(z_axis, w_axis) / glm::dot(w_axis, w_axis);
    scale.factor = z_row.w - scale.offset * w_row.w;
    if (glm::length(z_axis - scale.offset * w_axis) > 1e-3 * glm::length(w_axis)) return std::nullopt;
  } else {
    scale.offset = z_row.w / w_row.w;
    scale.factor = (z_axis.z > 0 ? -1 : 1) * glm::length(z_axis) / w_row.w;
  }
  const double span = (mapping.far_value - mapping.near_value) / (mapping.is_zero_to_one ? 1 : 2);
  scale.offset = mapping.near_value + span * (scale.offset + (mapping.is_zero_to_one ? 0 : 1));
  scale.factor *= span;
  if (!std::isnormal(scale.factor) || !std::isfinite(scale.offset)) return std::nullopt;
  // An infinite far plane gives a distance of either sign.
  const auto plane = [&](double stored) {
    return scale.is_perspective ? std::abs(scale.distance(stored)) : scale.distance(stored);
  };
  scale.near_plane = std::min(plane(mapping.near_value), plane(mapping.far_value));
  scale.far_plane = std::max(plane(mapping.near_value), plane(mapping.far_value));
  return scale;
}

double DepthScale::gap_at(double distance, DepthFormat format) const {
  const double here = stored(distance);
  const auto as_float = static_cast<float>(here);
  const double float_step = std::nextafter(as_float, 2.0F) - as_float;
  // Fixed point is worked out in floats too, so that more than 24 bits gain little.
  const double step =
      format.is_float ? float_step : std::max(1 / (std::ldexp(1, format.bits) - 1), format.bits > 24 ? float_step : 0);
  return std::abs(is_perspective ? step * distance * distance / factor : step / factor);
}

std::optional<DepthRange> drawn_range(const driver::DepthImage& depth, float clear_value, const DepthScale& scale) {
  float low = 2;
  float high = -1;
  for (const float stored : depth.pixels) {
    if (stored == clear_value) continue;
    low = std::min(low, stored);
    high = std::max(high, stored);
  }
  if (high < low) return std::nullopt;
  return scale.distance(low) <= scale.distance(high) ? DepthRange{low, high} : DepthRange{high, low};
}

std::vector<DepthBin> depth_histogram(const driver::DepthImage& depth, float clear_value, const DepthScale& scale,
                                      std::size_t bins) {
  const auto range = drawn_range(depth, clear_value, scale);
  if (!range) return {};
  const double nearest = scale.distance(range->nearest);
  const double farthest = std::min(scale.distance(range->farthest), 1e30);
  const bool grows = nearest > 0 && farthest > 10 * nearest;
  if (!(farthest > nearest)) bins = 1;
  const auto edge = [&](std::size_t index) {
    const double along = static_cast<double>(index) / static_cast<double>(bins);
    return grows ? nearest * std::pow(farthest / nearest, along) : std::lerp(nearest, farthest, along);
  };
  std::vector<DepthBin> histogram;
  for (std::size_t index = 0; index < bins; ++index) histogram.push_back({edge(index), edge(index + 1)});
  std::size_t bin = 0;
  for (const float stored : depth.pixels) {
    if (stored == clear_value) continue;
    // Neighbours mostly share a bin.
    const double distance = scale.distance(stored);
    if (!(distance > histogram[bin].from && distance <= histogram[bin].to))
      bin = std::ranges::lower_bound(histogram.begin(), histogram.end() - 1, distance, {}, &DepthBin::to) -
            histogram.begin();
    ++histogram[bin].pixels;
  }
  return histogram;
}

}  // namespace glreel::analysis
