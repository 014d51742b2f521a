#include "inspector/analysis/pixel_ray.h"

namespace glreel::analysis {
namespace {

using Reason = PixelRay::Reason;

bool is_fragment(const PixelEvent& event) { return event.kind == PixelEvent::Kind::fragment; }

/// The latest perspective, or else the latest.
std::optional<DepthScale> scale_of_scene(const std::vector<PixelEvent>& events) {
  std::optional<DepthScale> scale;
  for (const PixelEvent& event : events) {
    if (event.depth_scale && (event.depth_scale->is_perspective || !scale || !scale->is_perspective))
      scale = event.depth_scale;
  }
  return scale;
}

std::optional<double> distance_on(const std::optional<DepthScale>& scale, const PixelEvent& event) {
  if (!is_fragment(event) || !event.depth || !scale) return is_fragment(event) ? event.depth : std::nullopt;
  if (!event.depth_scale || event.depth_scale->is_perspective != scale->is_perspective) return std::nullopt;
  const double distance = event.depth_scale->distance(*event.depth);
  return std::isfinite(distance) ? std::optional(distance + 0.0) : std::nullopt;
}

/// The position of the first event after the last clear of colour.
std::size_t first_that_counts(const std::vector<PixelEvent>& events) {
  const auto clear = std::find_if(events.rbegin(), events.rend(), [](const PixelEvent& event) {
    return event.kind == PixelEvent::Kind::clear && event.result == Result::passed &&
           (event.buffers & GL_COLOR_BUFFER_BIT) != 0;
  });
  return events.rend() - clear;
}

Reason reason_against(const PixelEvent& seen, const PixelEvent& rival) {
  if (rival.result != Result::passed) return Reason::rival_stopped;
  if (seen.depth_function == GL_NONE) return Reason::untested;
  return rival.writes_depth ? Reason::other_function : Reason::unwritten;
}

void find_reason(const std::vector<PixelEvent>& events, PixelRay& ray) {
  constexpr double rounding_steps = 8;
  std::optional<std::size_t> nearest;
  for (std::size_t index = first_that_counts(events); index < events.size(); ++index) {
    const PixelRay::Hit& hit = ray.hits[index];
    if (index == ray.seen || !hit.distance) continue;
    if (!nearest || hit.distance < ray.hits[*nearest].distance) nearest = index;
    const bool is_tested =
        events[index].depth_function != GL_NONE && ray.seen && events[*ray.seen].depth_function != GL_NONE;
    const bool got_to_test = events[index].result == Result::passed || events[index].result == Result::depth;
    if (is_tested && got_to_test && hit.steps && std::abs(*hit.steps) <= rounding_steps) ray.rival = index;
  }
  if (!ray.seen) {
    ray.rival = nearest;
    ray.reason = nearest ? Reason::all_stopped : Reason::nothing_drawn;
  } else if (ray.rival) {
    ray.reason = Reason::rounding;
  } else if (nearest && ray.hits[*ray.seen].distance > ray.hits[*nearest].distance) {
    ray.rival = nearest;
    ray.reason = reason_against(events[*ray.seen], events[*nearest]);
  } else {
    ray.reason = Reason::nearest;
  }
}

}  // namespace

PixelRay trace_ray(const PixelHistory& history) {
  const std::vector<PixelEvent>& events = history.events;
  PixelRay ray{scale_of_scene(events)};
  for (const PixelEvent& event : events) ray.hits.push_back({distance_on(ray.scale, event)});
  for (std::size_t index = first_that_counts(events); index < events.size(); ++index) {
    if (is_fragment(events[index]) &&
        (events[index].result == Result::passed || events[index].after != events[index].before))
      ray.seen = index;
  }
  const DepthFormat format = DepthFormat::of(history.target.target);
  if (ray.seen && ray.hits[*ray.seen].distance && format.bits > 0) {
    const double depth = *events[*ray.seen].depth;
    const double step =
        DepthScale{}.gap_at(std::clamp(depth, 1e-30, 1.0), format) * (ray.scale && ray.scale->is_reversed() ? -1 : 1);
    ray.gap = ray.scale.value_or(DepthScale{}).gap_at(*ray.hits[*ray.seen].distance, format);
    for (std::size_t index = 0; index < events.size(); ++index) {
      if (ray.hits[index].distance) ray.hits[index].steps = std::round((*events[index].depth - depth) / step);
    }
  }
  find_reason(events, ray);
  return ray;
}

}  // namespace glreel::analysis
