// Draws that make one thing together, such as the strips of a sphere or the faces of a box.
#pragma once

#include "inspector/diagnosis/scene.h"

namespace glreel::diagnosis {

struct Thing {
  std::size_t first = 0;  // its draws follow one another
  std::size_t end = 0;
  Bounds box;  // of their points
  /// The same for the same thing in another frame.
  std::string key;

  [[nodiscard]] double size() const { return glm::distance(box.low, box.high); }
};

struct Shape {
  bool is_flat = true;     // all its polygons lie along one plane, more or less
  bool is_closed = false;  // nearly every edge has a polygon on each side
  bool has_mixed_winding = false;
};

std::vector<Thing> find_things(const Scene& scene);
Shape shape_of(const Scene& scene, const Thing& thing);
/// By Newell's rule: as long as twice the area, and on the side from which the corners run anticlockwise.
glm::dvec3 normal_of(const SceneDraw& draw, std::span<const std::uint32_t> corners);
bool lies_inside(const Thing& inner, const Thing& outer);

}  // namespace glreel::diagnosis
