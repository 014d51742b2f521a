#include "inspector/ui/panels/ray_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "inspector/ui/kit/texture.h"
#include "inspector/ui/kit/widgets.h"

namespace glreel::ui {
namespace {

using session::PixelStory;

struct Mark {
  std::size_t event = 0;
  float x = 0;
};

/// Moves them apart, in their order, so that each has room for its number.
std::vector<float> spread(const std::vector<Mark>& marks, Box box) {
  const float gap = std::min(1.45F * em(), (box.size().x - em()) / static_cast<float>(marks.size()));
  std::vector<float> places;
  for (const Mark& mark : marks) places.push_back(places.empty() ? mark.x : std::max(mark.x, places.back() + gap));
  float limit = box.high.x - em() * 0.7F;
  for (std::size_t index = places.size(); index-- > 0; limit = places[index] - gap)
    places[index] = std::min(places[index], limit);
  return places;
}

/// Each is a bar across the ray, under its number. One that did not pass is hollow.
std::optional<std::size_t> put_surfaces(const PixelStory& story, std::vector<Mark> marks, Box box, float ray) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::ranges::stable_sort(marks, {}, &Mark::x);
  const std::vector<float> places = spread(marks, box);
  std::optional<std::size_t> pointed;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const PixelStory::Event& event = story.events[marks[index].event];
    const bool is_seen = story.seen == marks[index].event;
    const ImU32 own = event.color ? packed(*event.color) : color::dim;
    const Box bar{{std::round(marks[index].x - em() / 6), ray - 0.6F * em()},
                  {std::round(marks[index].x + em() / 6), ray + 0.6F * em()}};
    const Point badge(places[index], box.low.y + 0.75F * em());
    list.AddLine(badge, {marks[index].x, bar.low.y}, color::dim);
    list.AddRectFilled(bar.low, bar.high, event.has_passed ? own : color::backdrop);
    put_frame(bar, event.has_passed ? color::text : own, event.has_passed ? 1 : 1.5F);
    list.AddCircleFilled(badge, 0.66F * em(), is_seen ? color::primitive : color::line);
    if (!is_seen) list.AddCircle(badge, 0.66F * em(), event.has_passed ? color::dim : color::warning);
    put_centred(badge, fmt::to_string(event.surface), is_seen ? color::backdrop : color::text, box);
    if (glm::distance(glm::vec2(mouse()), glm::vec2(badge)) < 0.7F * em() || bar.grown(2).contains(mouse()))
      pointed = marks[index].event;
  }
  if (!pointed) return std::nullopt;
  const PixelStory::Event& event = story.events[*pointed];
  tip(fmt::format("{}: {}, at {:.7g}", event.what, event.outcome, *event.distance));
  return ImGui::IsItemClicked() ? pointed : std::nullopt;
}

void put_eye(Point at) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const float side : {-1.0F, 1.0F})
    list.AddLine({at.x - 0.9F * em(), at.y}, Point(at + Point(0, side * 0.42F * em())), color::text, 1.5F);
  list.AddCircleFilled(Point(at - Point(0.22F * em(), 0)), 0.22F * em(), color::text);
}

/// The nearest few, and the one that is seen.
std::vector<std::size_t> choose_surfaces(const PixelStory& story) {
  constexpr std::size_t most = 14;
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < story.events.size(); ++index) {
    if (story.events[index].distance) chosen.push_back(index);
  }
  std::ranges::stable_sort(chosen, {}, [&story](std::size_t index) {
    return std::pair(index != story.seen, *story.events[index].distance);
  });
  chosen.resize(std::min(chosen.size(), most));
  std::ranges::sort(chosen);
  return chosen;
}

std::optional<std::size_t> show_distances(const PixelStory& story, const std::vector<std::size_t>& surfaces) {
  const Box box = canvas("Side view", {room().x, 4.7F * em()});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high, color::backdrop, 3);
  const analysis::DepthScale scale = story.scale.value_or(analysis::DepthScale{});
  double low = std::min(scale.is_perspective ? 0 : scale.near_plane, *story.events[surfaces[0]].distance);
  double high = low;
  for (const std::size_t index : surfaces)
    std::tie(low, high) = std::minmax({low, high, *story.events[index].distance});
  // The far plane is drawn to scale only if it is close.
  const double span = std::max(high - low, 1e-30);
  high = scale.far_plane < high + span ? std::max(high, scale.far_plane) + span * 0.05 : high + span * 0.25;
  const Box axis{{box.low.x + 1.5F * em(), box.low.y}, {box.high.x - 0.5F * em(), box.high.y}};
  const auto x_of = [&](double distance) { return axis.x_at((distance - low) / (high - low)); };
  const float ray = box.low.y + 2.6F * em();
  const float labels = box.high.y - 0.65F * em();
  list.AddLine({axis.low.x, ray}, {axis.high.x, ray}, color::dim);
  put_eye({axis.low.x - em() / 6, ray});
  std::vector<std::pair<float, float>> taken;
  const auto put_label = [&](float x, const std::string& name, ImU32 color) {
    const float half = width_of(name) / 2 + em() / 4;
    x = std::clamp(x, box.low.x + half, std::max(box.high.x - half, box.low.x + half));
    if (std::ranges::any_of(taken, [&](auto other) { return x + half > other.first && x - half < other.second; }))
      return;
    taken.emplace_back(x - half, x + half);
    put_centred({x, labels}, name, color, box);
  };
  std::vector<Mark> marks;
  if (story.seen && story.events[*story.seen].distance)
    put_label(x_of(*story.events[*story.seen].distance), fmt::format("{:.5g}", *story.events[*story.seen].distance),
              color::primitive);
  for (const auto& [name, distance] : {std::pair("near", scale.near_plane), std::pair("far", scale.far_plane)}) {
    if (distance <= high)
      list.AddLine({x_of(distance), ray - em()}, {x_of(distance), ray + 0.8F * em()}, color::accent, 2);
    put_label(x_of(std::min(distance, high)), fmt::format("{} {:.4g}{}", name, distance, distance > high ? " >" : ""),
              color::accent);
  }
  for (const std::size_t index : surfaces) {
    marks.push_back({index, x_of(*story.events[index].distance)});
    put_label(marks.back().x, fmt::format("{:.4g}", *story.events[index].distance), color::dim);
  }
  const auto clicked = put_surfaces(story, marks, box, ray);
  if (mouse().y > ray + em())
    tip(
        fmt::format("The ray through this pixel, by {}. Surfaces are numbered in drawing order. Yellow is seen; hollow "
                    "ones did not pass.",
                    story.scale ? "distance from the eye" : "stored depth"));
  return clicked;
}

/// A magnified piece of the ray around the surface that is seen.
std::optional<std::size_t> show_steps(const PixelStory& story, const std::vector<std::size_t>& surfaces) {
  constexpr double least_reach = 4;
  constexpr double most_reach = 40;
  std::optional<double> to_next;
  for (const std::size_t index : surfaces) {
    const double apart = std::abs(*story.events[index].steps);
    if (index != story.seen) to_next = std::min(to_next.value_or(apart), apart);
  }
  const double reach = to_next && *to_next <= most_reach ? std::max(least_reach, *to_next + 2) : least_reach;
  const Box box = canvas("Depth steps", {room().x, 4.2F * em()});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.low, box.high, color::backdrop, 3);
  const auto x_of = [&](double steps) { return box.x_at((steps + reach + 0.5) / (2 * reach + 1)); };
  const float ray = box.low.y + 2.25F * em();
  for (int step = -static_cast<int>(reach); step <= reach; ++step)
    list.AddRectFilled({std::round(x_of(step - 0.5)) + 1, ray - 0.7F * em()},
                       {std::round(x_of(step + 0.5)), ray + 0.7F * em()}, step == 0 ? color::selected : color::pane);
  std::vector<Mark> marks;
  for (const std::size_t index : surfaces) {
    const double steps = *story.events[index].steps;
    const auto shares_step = [&](std::size_t other) { return story.events[other].steps == steps; };
    const auto before = static_cast<double>(std::ranges::count_if(marks, shares_step, &Mark::event));
    if (std::abs(steps) <= reach)
      marks.push_back(
          {index,
           x_of(steps - 0.5 + (before + 1) / static_cast<double>(std::ranges::count_if(surfaces, shares_step) + 1))});
  }
  std::string caption = fmt::format("one step of the buffer is {:.2g} here", *story.gap);
  if (marks.size() == 1 && to_next)
    caption = fmt::format("one step is {:.2g}; the next surface is {} away", *story.gap,
                          fmt::group_digits(std::llround(*to_next)));
  put_text({box.low.x + em() / 3, box.high.y - 1.15F * em()}, caption, color::dim, box.high.x);
  const auto clicked = put_surfaces(story, marks, box, ray);
  if (mouse().y > ray + em())
    tip("The ray, magnified around the surface that is seen. Each cell is one value that the depth buffer can hold. "
        "Surfaces in one cell cannot be told apart.");
  return clicked;
}

}  // namespace

std::optional<std::size_t> show_ray(const PixelStory& story) {
  const std::vector<std::size_t> surfaces = choose_surfaces(story);
  if (surfaces.empty()) return std::nullopt;
  const auto clicked = show_distances(story, surfaces);
  const auto clicked_in_steps = story.gap ? show_steps(story, surfaces) : std::nullopt;
  return clicked ? clicked : clicked_in_steps;
}

}  // namespace glreel::ui
