// One target of a frame, and all the geometry that is drawn on it.
#pragma once

#include "inspector/analysis/outline.h"
#include "inspector/diagnosis/layers.h"

namespace glreel::illustration {

struct Subject {
  const diagnosis::Scene& scene;
  const analysis::FrameOutline& outline;
  const diagnosis::LayerImage& layers;  // with Extent::all

  [[nodiscard]] const analysis::Pass& pass() const { return layers.target(); }
  [[nodiscard]] bool has(const diagnosis::SceneDraw& draw) const { return scene.pass_of(draw).name == pass().name; }
  /// For a primitive as a Layer counts them. Those that a shader makes belong to the draw's last step.
  [[nodiscard]] std::uint64_t step_of(std::size_t draw, std::uint64_t primitive) const {
    const std::uint64_t count = outline.starts[draw + 1] - outline.starts[draw];
    return outline.starts[draw] + (scene.draws[draw].positions.follows_input() ? primitive % count : count - 1);
  }
};

}  // namespace glreel::illustration
