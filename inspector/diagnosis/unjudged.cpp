#include "inspector/diagnosis/unjudged.h"

namespace glreel::diagnosis {
namespace {

using enum Kind;
using Kinds = std::initializer_list<Kind>;

// The kinds by what their rules need of a draw.
constexpr Kinds need_depths = {no_depth_buffer,  depth_func_mismatch, depth_not_cleared, no_depth_test,
                               depth_writes_off, depth_precision,     transparent_order, z_fighting};
constexpr Kinds need_surfaces = {culled_winding, bad_polygon};
constexpr Kinds need_own_vertices = {bad_polygon, outside_view, incomplete_primitive, bad_normals};
constexpr Kinds need_projection = {bad_projection, depth_func_mismatch, depth_precision, outside_view, aspect_mismatch};
constexpr Kinds need_positions = {bad_matrix, never_presented};

struct Gap {
  std::string reason;
  std::vector<Kinds> kinds;
};

bool has_polygons(const SceneDraw& draw) {
  std::vector<std::uint32_t> corners;
  draw.positions.topology.corners(6, 0, corners);
  return corners.size() >= 3 && draw.is_filled;
}

/// Why the draw is missing from the layers of its target, or has wrong depths there.
std::optional<Gap> gap_in_layers(const Case& known, std::size_t number) {
  const SceneDraw& draw = known.scene.draws[number];
  const ScenePass& pass = known.scene.pass_of(draw);
  if (!draw.writes_color || pass.target.color_buffer == GL_NONE) return std::nullopt;
  const auto image =
      std::ranges::find(known.images, pass.name, [](const LayerImage& each) { return each.target().name; });
  if (pass.target.width == 0)
    return Gap{"this driver does not tell the size of the target", {need_depths, need_surfaces}};
  if (image == known.images.end())
    return Gap{"the frame draws on more targets than the limit", {need_depths, need_surfaces}};
  if (number >= image->first_left_out().value_or(UINT32_MAX))
    return Gap{"the target has more fragments than the limit", {need_depths, need_surfaces}};
  if (draw.is_stencilled) return Gap{"a stencil test decides where it shows", {need_depths, need_surfaces}};
  if (!has_polygons(draw)) return Gap{"it is made of lines or points", {need_depths}};
  if (draw.has_own_depth) return Gap{"its fragment shader may write depth", {need_depths}};
  return std::nullopt;
}

std::vector<Gap> gaps_of(const Case& known, std::size_t number) {
  const SceneDraw& draw = known.scene.draws[number];
  if (family_of(draw.summary.function) == Family::draw_pixels) return {};
  if (draw.positions.source == PositionSource::unknown) {
    return {{"its positions are not known: " + draw.positions.why_unknown,
             {need_positions, need_depths, need_surfaces, need_own_vertices, need_projection}}};
  }
  std::vector<Gap> gaps;
  if (draw.positions.clip.empty()) return gaps;
  if (auto gap = gap_in_layers(known, number)) gaps.push_back(std::move(*gap));
  if (!draw.positions.follows_input())
    gaps.push_back({"only the primitives that come out of it are known, not its own vertices", {need_own_vertices}});
  if (draw.is_perspective && !draw.camera) gaps.push_back({"its projection was not found", {need_projection}});
  static constexpr Kinds need_opacity = {transparent_order};
  if (!draw.is_opacity_known) gaps.push_back({"its opacity is not known", {need_opacity}});
  return gaps;
}

}  // namespace

std::vector<Unjudged> find_unjudged(const Case& known) {
  std::vector<Unjudged> all;
  const std::uint64_t frame = known.scene.frame;
  for (std::size_t number = 0; number < known.scene.draws.size(); ++number) {
    for (const Gap& gap : gaps_of(known, number)) {
      auto entry = std::ranges::find(all, gap.reason, &Unjudged::reason);
      if (entry == all.end()) {
        entry = all.insert(entry, {gap.reason, {}, frame, {}, {frame}});
        for (const Kinds kinds : gap.kinds) entry->kinds.insert(kinds);
      }
      entry->draws.insert(entry->draws.end(), number);
    }
  }
  return all;
}

void merge_unjudged(std::vector<Unjudged>& all, std::vector<Unjudged> later) {
  for (Unjudged& each : later) {
    const auto entry = std::ranges::find(all, each.reason, &Unjudged::reason);
    entry == all.end() ? all.push_back(std::move(each)) : entry->frames.merge(each.frames);
  }
}

}  // namespace glreel::diagnosis
