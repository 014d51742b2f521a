// What a matrix does, in the terms in which programs ask for one.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "inspector/analysis/depth_scale.h"

namespace glreel::analysis {

struct Projection {
  bool is_perspective = false;
  /// The window that the near plane has, as glFrustum and glOrtho take it. In perspective it is that at distance 1.
  double left = 0, right = 0, bottom = 0, top = 0;
  /// Infinite for an infinite far plane. The far plane is not a number if a near plane of 0 has wiped it out.
  double near_plane = 0, far_plane = 0;
  bool is_reversed = false;  // what is nearer is stored as greater, with the depth range
  bool is_oblique = false;   // its near plane is slanted; the two planes are then those along the line of sight
  /// What comes before the projection, if the matrix is a product. Only a perspective can be taken out of one.
  std::optional<glm::dmat4> view;

  /// In degrees.
  [[nodiscard]] double field_of_view() const;
  [[nodiscard]] double aspect() const { return std::abs((right - left) / (top - bottom)); }
};

struct Placement {
  glm::dvec3 position{0};
  glm::dvec3 axis{0, 0, 1};
  double angle = 0;     // in degrees, as for glRotate
  glm::dvec3 scale{1};  // a mirror makes one of them negative
  bool is_mirrored = false;
  bool is_sheared = false;
  /// Where the eye is in the object's space, if the matrix is a modelview and can be undone.
  std::optional<glm::dvec3> eye;
};

bool is_finite(const glm::mat4& matrix);
/// Whether it divides by a distance.
bool has_perspective(const glm::mat4& matrix);
/// A matrix without perspective is taken for an orthographic projection. Nothing if it flattens the picture.
std::optional<Projection> projection_of(const glm::mat4& matrix, const DepthMapping& mapping);
/// Nothing for a matrix with perspective.
std::optional<Placement> placement_of(const glm::dmat4& matrix);
/// The same matrix with other planes. It has to be a projection.
glm::mat4 with_planes(const glm::mat4& matrix, const DepthMapping& mapping, std::optional<double> near_plane,
                      std::optional<double> far_plane);

}  // namespace glreel::analysis
