// All that the inspector shows for one step.
#pragma once

#include "inspector/analysis/coverage.h"
#include "inspector/analysis/depth_scale.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

/// The state that decides which of two surfaces is seen.
struct OrderState {
  bool tests_depth = false;
  bool writes_depth = false;
  GLenum depth_function = GL_LESS;
  bool offsets_polygons = false;
  bool blends = false;
  GLenum culled_face = GL_NONE;
};

struct View {
  driver::Target target;
  driver::ColorImage color;
  driver::DepthImage depth;
  float depth_clear_value = 1;  // as the buffer stores it
  std::optional<DepthScale> depth_scale;
  std::vector<MatrixStack> stacks;
  std::vector<MatrixStack> uniforms;
  OrderState state;
  // These three are empty for a frame as it is presented.
  Mask draw_mask;
  Mask primitive_mask;
  std::vector<std::string> calls;  // that make the primitive
};

OrderState read_order_state();
/// The target as it is now, and the state of the current context.
View read_view(Walker& walker, const driver::Target& target);

struct Probe {
  View view;
  bool left_no_mark = false;  // so that the replay can go on from here
};

/// For a draw that is next to be executed: the view after one of its primitives.
Probe probe(Walker& walker, const Draw& draw, std::uint64_t primitive);

}  // namespace glreel::analysis
