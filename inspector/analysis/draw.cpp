#include "inspector/analysis/draw.h"

namespace glreel::analysis {

void Draw::summarize() {
  summary.function = (*calls.calls().begin()).command();
  summary.instances = geometry.instances;
  if (has_trait(summary.function, trait::other_draw)) {
    summary.primitives = 1;
    return;
  }
  summary.mode = geometry.topology.mode;
  for (const driver::VertexRun& run : geometry.runs) {
    summary.vertices += run.count;
    summary.primitives += geometry.topology.primitives(run.count);
  }
}

std::pair<const driver::VertexRun*, std::uint32_t> Draw::locate(std::uint64_t primitive) const {
  for (const driver::VertexRun& run : geometry.runs) {
    const std::uint32_t count = geometry.topology.primitives(run.count);
    if (primitive < count) return {&run, static_cast<std::uint32_t>(primitive)};
    primitive -= count;
  }
  return {nullptr, 0};
}

Topology topology_for(const driver::Features& features, GLenum mode) {
  const bool has_patches = mode == GL_PATCHES && features.since(40, 32);
  return {mode, has_patches ? static_cast<std::uint32_t>(driver::get_integer(GL_PATCH_VERTICES)) : 0};
}

Geometry geometry_of(replay::Player& player, Call call) {
  Geometry geometry{topology_for(player.features(), first_word(call))};
  replay::visit_array_draw(player, call, [&](const ArrayDraw& draw) {
    if (draw.instances > 0) geometry.runs = driver::vertex_runs(player.features(), draw);
    geometry.instances = draw.instances;
    geometry.base_instance = draw.base_instance;
  });
  return geometry;
}

bool adds_vertex(Call call) {
  return has_trait(call.command(), trait::vertex) ||
         (has_trait(call.command(), trait::attribute) && first_word(call) == 0);
}

}  // namespace glreel::analysis
