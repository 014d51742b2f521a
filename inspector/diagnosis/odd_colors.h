// Colours that are given on the wrong scale.
#pragma once

#include <glm/vec4.hpp>
#include <optional>

#include "schema/call.h"

namespace glreel::diagnosis {

struct OddColor {
  glm::vec4 seen{0};   // by GL, after clamping
  glm::vec4 meant{0};  // on the other scale

  /// Whether the two look different. glColor3f(255, 0, 0) is red either way.
  [[nodiscard]] bool differs() const;
};

/// For real numbers that look as if they ran from 0 to 255.
std::optional<OddColor> find_odd_color(glm::vec4 color);
/// For glColor, glClearColor, glMaterial and their like.
std::optional<OddColor> find_odd_color(Call call);

}  // namespace glreel::diagnosis
