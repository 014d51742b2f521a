#include "inspector/analysis/step_probe.h"

#include "inspector/analysis/issue.h"
#include "replay/targets.h"

namespace glreel::analysis {

bool paint_and_restore(Walker& walker, bool is_trusted, const std::function<void(const driver::Target&)>& work) {
  const driver::Features& features = walker.features();
  const driver::Target target = replay::current_target(walker.player().stage());
  const auto digest = [&] { return is_trusted ? 0 : digest_of(features, target); };
  const driver::Digest before = digest();
  const driver::TargetCopy backup(features, target, target.samples);
  work(target);
  return backup.restore() && target.is_simple && digest() == before;
}

View view_after(Walker& walker, const Draw& draw, std::uint64_t primitive, const driver::Target& target,
                int color_buffer) {
  if (primitive + 1 < draw.summary.primitives) {
    issue_again(walker.player(), part_of(draw, 0, primitive + 1));
  } else {
    issue_again(walker.player(), draw);
  }
  return read_view(walker.features(), target, color_buffer);
}

Mask coverage_of(Walker& walker, const Draw& draw, const driver::Target& target, Test first_off) {
  return find_coverage(walker.features(), target, first_off, [&] { issue_again(walker.player(), draw); });
}

Contour contour_of(const Positions& positions, const Positions::Primitive& primitive, int height) {
  Polygon corners = positions.polygon(primitive);
  const auto is_outside = [](glm::dvec4 at) { return !(std::max(std::abs(at.x), std::abs(at.y)) < at.w); };
  if (std::ranges::any_of(corners, is_outside)) corners = positions.raster.clipped(std::move(corners), plane::sides);
  Contour contour;
  for (const glm::dvec4 corner : corners) {
    const glm::dvec3 window = positions.raster.to_window(corner);
    if (std::isfinite(window.x + window.y)) contour.emplace_back(window.x, height - window.y);
  }
  return contour;
}

std::optional<std::vector<Contour>> contours_of(const Positions& positions, std::uint64_t primitive, int height) {
  constexpr std::uint32_t most_instances = 256;
  if (!positions.follows_input() || positions.instances > most_instances) return std::nullopt;
  std::vector<Contour> contours;
  for (std::uint32_t instance = 0; instance < positions.instances; ++instance) {
    Contour contour = contour_of(positions, positions.primitive(instance, primitive), height);
    if (!contour.empty()) contours.push_back(std::move(contour));
  }
  return contours;
}

}  // namespace glreel::analysis
