// The way from clip space to the window: clipping, the viewport, facing and culling.
#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "inspector/analysis/depth_scale.h"

namespace glreel::analysis {

/// Bits, for the planes that a point is beyond. Those from `user` up are the program's own.
namespace plane {
enum : unsigned { left = 1, right = 2, bottom = 4, top = 8, near = 16, far = 32, user = 64 };
inline constexpr unsigned sides = left | right | bottom | top;
}  // namespace plane

std::vector<std::string> plane_names(unsigned planes);

/// In window coordinates, from the bottom left.
struct Bounds {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] bool empty() const { return !(low.x <= high.x); }
  void include(glm::dvec3 point);
  [[nodiscard]] bool reaches(glm::dvec2 point, double margin = 0) const;
  static Bounds everywhere() { return {Bounds().high, Bounds().low}; }
};

using Polygon = std::vector<glm::dvec4>;

struct RasterState {
  std::array<GLint, 4> viewport{};
  DepthMapping mapping;
  bool is_upside_down = false;  // by glClipControl
  bool clamps_depth = false;
  GLenum front_face = GL_CCW;
  GLenum culled_face = GL_NONE;
  /// In clip space, by their numbers. A shader's own clip distances are not among them.
  std::vector<std::pair<unsigned, glm::dvec4>> user_planes;
  /// How far from a point, a line, and a polygon's edge a pixel's centre may lie for the pixel to be drawn.
  std::array<double, 3> spill{};
  std::array<float, 2> widths{1, 1};  // of a point and a line, unless a shader says otherwise

  [[nodiscard]] unsigned planes_beyond(glm::dvec4 clip) const;
  [[nodiscard]] glm::dvec3 to_window(glm::dvec4 clip) const;
  [[nodiscard]] double spill_of(std::size_t corners) const { return spill.at(std::min<std::size_t>(corners, 3) - 1); }
  /// What is left of a point, line or polygon inside those planes, and in front of the eye.
  [[nodiscard]] Polygon clipped(Polygon corners, unsigned planes) const;
  /// Nothing for a point or line, and for a polygon without area.
  [[nodiscard]] std::optional<bool> faces_front(std::span<const glm::dvec4> corners) const;
  [[nodiscard]] bool culls(std::span<const glm::dvec4> corners) const;
  /// In clip units, and negative beyond the plane.
  [[nodiscard]] double signed_distance(unsigned one_plane, glm::dvec4 clip) const;
};

RasterState read_raster_state(const driver::Features& features, bool has_shader);

}  // namespace glreel::analysis
