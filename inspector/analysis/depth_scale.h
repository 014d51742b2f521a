// Turns the values of a depth buffer back into distances from the eye.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "driver/image.h"
#include "driver/target.h"

namespace glreel::analysis {

struct DepthFormat {
  int bits = 0;
  bool is_float = false;

  static DepthFormat of(const driver::Target& target) {
    return {target.depth_bits,
            target.depth_format == GL_DEPTH_COMPONENT32F || target.depth_format == GL_DEPTH32F_STENCIL8};
  }
};

/// A stored value is offset + factor / distance in perspective, and offset + factor * distance otherwise.
struct DepthScale {
  bool is_perspective = false;
  double offset = 0;
  double factor = 1;
  double near_plane = 0;
  double far_plane = 1;

  [[nodiscard]] double distance(double stored) const {
    return is_perspective ? factor / (stored - offset) : (stored - offset) / factor;
  }
  [[nodiscard]] double stored(double distance) const {
    return offset + (is_perspective ? factor / distance : factor * distance);
  }
  /// How far apart two surfaces at that distance have to be for the buffer to be sure to tell them apart.
  [[nodiscard]] double gap_at(double distance, DepthFormat format) const;
  /// Whether what is nearer is stored as greater.
  [[nodiscard]] bool is_reversed() const { return is_perspective == (factor > 0); }
};

struct DepthMapping {
  double near_value = 0;  // glDepthRange
  double far_value = 1;
  bool is_zero_to_one = false;  // glClipControl
};

/// The matrix may include a view and a model. Nothing if it is no projection that depth can be undone for.
std::optional<DepthScale> depth_scale_of(const glm::mat4& projection, const DepthMapping& mapping);

struct DepthRange {
  float nearest = 0;  // stored values
  float farthest = 1;
};

/// Of the pixels that do not hold the clear value; nothing if all do.
std::optional<DepthRange> drawn_range(const driver::DepthImage& depth, float clear_value, const DepthScale& scale);

struct DepthBin {
  double from = 0;  // distances, or stored values if the scale is not known
  double to = 0;
  std::uint64_t pixels = 0;
};

/// Of the same pixels, nearest first. The bins grow with distance if that spans more than a factor of ten.
std::vector<DepthBin> depth_histogram(const driver::DepthImage& depth, float clear_value, const DepthScale& scale,
                                      std::size_t bins);

}  // namespace glreel::analysis
