#include "inspector/analysis/matrix_meaning.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/quaternion.hpp>

namespace glreel::analysis {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

glm::dvec3 axis_of(const glm::dmat4& matrix, int row) { return glm::row(matrix, row); }

double lowest_depth(const DepthMapping& mapping) { return mapping.is_zero_to_one ? 0 : -1; }

/// Normalised depth is slope + constant / distance.
void find_perspective_planes(Projection& projection, double slope, double constant, double lowest) {
  const auto distance_at = [=](double depth) { return constant / (depth - slope); };
  // A near plane behind the eye makes the constant positive too, but leaves the slope near 1.
  projection.is_reversed = constant > 0 && slope < 0.01;
  projection.near_plane = distance_at(projection.is_reversed ? 1 : lowest) + 0.0;
  projection.far_plane = distance_at(projection.is_reversed ? lowest : 1);
  if (constant == 0) {
    projection.far_plane = std::numeric_limits<double>::quiet_NaN();
  } else if (projection.near_plane > 0 &&
             (projection.far_plane < 0 || projection.far_plane > 4e6 * projection.near_plane)) {
    // A float cannot tell a plane that far off from none.
    projection.far_plane = infinity;
  }
  if (projection.far_plane > 0 && projection.far_plane < projection.near_plane) {
    std::swap(projection.near_plane, projection.far_plane);
    projection.is_reversed = !projection.is_reversed;
  }
}

std::optional<Projection> perspective_of(const glm::dmat4& matrix, double lowest) {
  const glm::dvec3 forward = axis_of(matrix, 3);
  const auto along_sight = [&](int row) {
    return glm::dot(axis_of(matrix, row), forward) / glm::dot(forward, forward);
  };
  const auto across_sight = [&](int row) {
    return glm::length(axis_of(matrix, row) - along_sight(row) * forward) / glm::length(forward);
  };
  if (!(across_sight(0) > 0 && across_sight(1) > 0)) return std::nullopt;
  Projection projection{true, (-1 - along_sight(0)) / across_sight(0), (1 - along_sight(0)) / across_sight(0),
                        (-1 - along_sight(1)) / across_sight(1), (1 - along_sight(1)) / across_sight(1)};
  projection.is_oblique = across_sight(2) > 1e-3;
  find_perspective_planes(projection, along_sight(2), matrix[3][2] - along_sight(2) * matrix[3][3], lowest);
  glm::dmat4 view(1);
  for (const int row : {0, 1})
    view = glm::row(view, row, (glm::row(matrix, row) - along_sight(row) * glm::row(matrix, 3)) / across_sight(row));
  view = glm::row(view, 2, -glm::row(matrix, 3));
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(view[column], glm::dmat4(1)[column]) > 1e-5) projection.view = view;
  }
  return projection;
}

std::optional<Projection> orthographic_of(const glm::dmat4& matrix, double lowest) {
  const auto scale_of = [&](int row) {
    return std::copysign(glm::length(axis_of(matrix, row)), matrix[row][row]) / matrix[3][3];
  };
  const auto back = [&](int row, double normalised) {
    return (normalised - matrix[3][row] / matrix[3][3]) / scale_of(row) + 0.0;
  };
  if (!std::isnormal(scale_of(0)) || !std::isnormal(scale_of(1))) return std::nullopt;
  const double low = -back(2, lowest);
  const double high = -back(2, 1);
  return Projection{
      false,     back(0, -1), back(0, 1), back(1, -1), back(1, 1), std::min(low, high) + 0.0, std::max(low, high),
      high < low};
}

}  // namespace

double Projection::field_of_view() const { return glm::degrees(std::atan(top) - std::atan(bottom)); }

bool is_finite(const glm::mat4& matrix) {
  return std::all_of(&matrix[0], &matrix[0] + 4,
                     [](glm::vec4 column) { return !glm::any(glm::isnan(column)) && !glm::any(glm::isinf(column)); });
}

bool has_perspective(const glm::mat4& matrix) { return glm::vec3(glm::row(matrix, 3)) != glm::vec3(0); }

std::optional<Projection> projection_of(const glm::mat4& matrix, const DepthMapping& mapping) {
  if (!is_finite(matrix)) return std::nullopt;
  auto projection = (has_perspective(matrix) ? perspective_of : orthographic_of)(matrix, lowest_depth(mapping));
  if (projection && mapping.far_value < mapping.near_value) projection->is_reversed = !projection->is_reversed;
  return projection;
}

std::optional<Placement> placement_of(const glm::dmat4& matrix) {
  if (!is_finite(matrix) || has_perspective(matrix) || matrix[3][3] == 0) return std::nullopt;
  glm::dmat3 axes = glm::dmat3(matrix) / matrix[3][3];
  Placement placement{glm::dvec3(matrix[3]) / matrix[3][3]};
  const double volume = glm::determinant(axes);
  for (int column = 0; column < 3; ++column) placement.scale[column] = glm::length(axes[column]);
  if (volume == 0) return placement;
  placement.eye = -glm::inverse(axes) * placement.position + 0.0;
  placement.is_mirrored = volume < 0;
  for (int column = 0; column < 3; ++column) axes[column] /= placement.scale[column];
  if (placement.is_mirrored) {
    // Any axis could be called the mirrored one. This one leaves the least rotation.
    const int mirrored = std::ranges::min({0, 1, 2}, {}, [&axes](int column) { return axes[column][column]; });
    placement.scale[mirrored] *= -1;
    axes[mirrored] *= -1;
  }
  placement.is_sheared = glm::determinant(axes) < 1 - 1e-5;
  axes[1] = glm::normalize(axes[1] - glm::dot(axes[1], axes[0]) * axes[0]);
  axes[2] = glm::cross(axes[0], axes[1]);
  glm::dquat rotation = glm::quat_cast(axes);
  if (rotation.w < 0) rotation = -rotation;
  const glm::dvec3 axis(rotation.x, rotation.y, rotation.z);
  if (glm::length(axis) < 1e-7) return placement;
  placement.angle = glm::degrees(2 * std::atan2(glm::length(axis), rotation.w));
  placement.axis = glm::normalize(axis) + 0.0;
  return placement;
}

glm::mat4 with_planes(const glm::mat4& matrix, const DepthMapping& mapping, std::optional<double> near_plane,
                      std::optional<double> far_plane) {
  const Projection old = *projection_of(matrix, {.is_zero_to_one = mapping.is_zero_to_one});
  const double nearest = near_plane.value_or(old.near_plane);
  const double farthest = far_plane.value_or(std::isnan(old.far_plane) ? infinity : old.far_plane);
  const double at_near = old.is_reversed ? 1 : lowest_depth(mapping);
  const double at_far = old.is_reversed ? lowest_depth(mapping) : 1;
  const glm::dvec4 w_row = glm::row(matrix, 3);
  if (old.is_perspective) {
    const double constant = (at_near - at_far) / (1 / nearest - 1 / farthest);
    return glm::row(matrix, 2, glm::vec4((at_far - constant / farthest) * w_row + glm::dvec4(0, 0, 0, constant)));
  }
  const double stretch = (old.far_plane - old.near_plane) / (farthest - nearest);
  const double shift = at_near * (1 - stretch) + (at_far - at_near) * (old.near_plane - nearest) / (farthest - nearest);
  return glm::row(matrix, 2, glm::vec4(stretch * glm::dvec4(glm::row(matrix, 2)) + shift * w_row));
}

}  // namespace glreel::analysis
