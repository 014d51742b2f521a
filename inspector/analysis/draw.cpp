#include "inspector/analysis/draw.h"

#include "replay/guard/array_sources.h"
#include "replay/guard/draw_guard.h"
#include "schema/arguments.h"

namespace glreel::analysis {
namespace {

/// Opaque unless all of its commands have the same instances, as a multi-draw has.
Geometry indirect_geometry(replay::Player& player, Call call) {
  const Arguments arguments(call);
  const Payload commands = arguments.payload({"indirect"});
  const bool is_counted = arguments.find("maxdrawcount").has_value();
  const IndirectDraw indirect{
      static_cast<GLenum>(arguments.integer("type")), reinterpret_cast<const void*>(commands.address),
      static_cast<GLsizei>(
          arguments.find(is_counted ? "maxdrawcount" : "drawcount").value_or(arguments.integer("primcount", 1))),
      arguments.integer("stride"), is_counted ? arguments.integer("drawcount") : -1};
  Geometry geometry{topology_for(player.features(), first_word(call))};
  geometry.is_opaque =
      driver::bound_buffer(player.features(), GL_DRAW_INDIRECT_BUFFER_BINDING) == 0 || !player.draws().allows(indirect);
  if (geometry.is_opaque) return geometry;
  driver::visit_indirect(player.features(), indirect, [&](const ArrayDraw& draw) {
    if (draw.instances <= 0) return;
    const bool differs = std::exchange(geometry.instances, draw.instances) != draw.instances;
    const bool starts_elsewhere = std::exchange(geometry.base_instance, draw.base_instance) != draw.base_instance;
    geometry.is_opaque |= !geometry.runs.empty() && (differs || starts_elsewhere);
    std::ranges::move(driver::vertex_runs(player.features(), draw), std::back_inserter(geometry.runs));
  });
  return geometry.is_opaque ? Geometry{.topology = geometry.topology, .is_opaque = true} : geometry;
}

}  // namespace

driver::ElementRange Geometry::elements() const {
  driver::ElementRange range;
  for (const driver::VertexRun& run : runs) {
    if (run.count == 0) continue;
    const auto [low, high] = run.indices.empty() ? std::ranges::min_max_result{run.first, run.first + run.count - 1}
                                                 : std::ranges::minmax(run.indices);
    range.include(low);
    range.include(high);
  }
  return range;
}

void Draw::summarize() {
  summary.function = calls.front().command();
  summary.instances = geometry.instances;
  if (geometry.is_opaque) {
    // That of glEvalMesh is a polygon mode.
    if (const auto mode = Arguments(calls.front()).find("mode"); mode && *mode <= GL_PATCHES) summary.mode = mode;
    summary.primitives = 1;
    return;
  }
  summary.mode = geometry.topology.mode;
  for (const driver::VertexRun& run : geometry.runs) {
    summary.vertices += run.count;
    summary.primitives += geometry.topology.primitives(run.count);
  }
}

Topology topology_for(const driver::Features& features, GLenum mode) {
  const bool has_patches = mode == GL_PATCHES && features.has(Feature::tessellation);
  return {mode, has_patches ? static_cast<std::uint32_t>(driver::get_integer(GL_PATCH_VERTICES)) : 0};
}

Geometry geometry_of(replay::Player& player, Call call) {
  if (std::string_view(name_of(call.command())).find("Indirect") != std::string_view::npos)
    return indirect_geometry(player, call);
  if (has_trait(call.command(), trait::other_draw)) return {.is_opaque = true};
  Geometry geometry{topology_for(player.features(), first_word(call))};
  replay::visit_array_draw(player, call, [&](const ArrayDraw& draw) {
    if (draw.instances > 0) geometry.runs = driver::vertex_runs(player.features(), draw);
    geometry.instances = draw.instances;
    geometry.base_instance = draw.base_instance;
  });
  return geometry;
}

std::optional<driver::ArrayState> array_of(replay::Player& player, const Draw& draw, ArraySlot slot) {
  return draw.geometry.arrays ? draw.geometry.arrays->find(slot) : player.arrays().find(slot);
}

std::vector<glm::vec4> rectangle_corners(Call call) {
  const float unit = std::string_view(name_of(call.command())).starts_with("glRectx") ? 65536 : 1;
  std::vector<float> sides;
  ArgumentReader reader(call);
  for (const ParamInfo& param : info_of(call.command()).params) {
    for (Bytes rest = reader.argument(param).bytes; rest.size() >= size_of(param.scalar);
         rest = rest.subspan(size_of(param.scalar)))
      sides.push_back(static_cast<float>(read_number(param.scalar, rest.data())) / unit);
  }
  sides.resize(4);
  return {
      {sides[0], sides[1], 0, 1}, {sides[2], sides[1], 0, 1}, {sides[2], sides[3], 0, 1}, {sides[0], sides[3], 0, 1}};
}

}  // namespace glreel::analysis
