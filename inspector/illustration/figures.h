// The pictures and models that illustrate a frame, as plain data.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>

#include "driver/image.h"

namespace glreel::illustration {

enum class OverlayKind : std::uint8_t { none, wireframe, depth_test, back_faces, overdraw, order, z_fighting };

/// It is stretched over its target's picture.
struct Overlay {
  struct Key {
    driver::Rgba color{};
    std::string label;
  };

  driver::ColorImage image;
  /// With a ramp, the labels of its two ends.
  std::vector<Key> keys;
  bool has_ramp = false;
  /// For each pixel, one more than a number that `value_name` names; 0 for none. It may be empty.
  driver::Image<std::uint32_t> values;
  std::string value_name;
};

enum class Space : std::uint8_t { object, eye, clip, ndc };

/// A polygon whose draw culls has its corners counter-clockwise when it is seen from the side that is kept.
enum class Sides : std::uint8_t { both, one, one_and_culled };

struct ModelVertex {
  glm::vec3 position{0};
  glm::vec4 clip{0};  // with the near plane at z = -w
  std::array<std::uint8_t, 3> color{};
  Sides sides = Sides::both;
  std::uint32_t step = 0;  // of the frame
};

/// The camera looks down -z.
struct Model {
  std::vector<ModelVertex> triangles, lines, points;
  /// The corners of the near plane, then those of the far plane, each in a ring.
  std::optional<std::array<glm::vec3, 8>> frustum;
  std::optional<glm::vec3> eye;
  std::string near_label, far_label;  // the latter is empty if there is no far plane
  glm::vec3 centre{0};                // of most of the geometry
  float radius = 1;
  std::string remark;
};

}  // namespace glreel::illustration
