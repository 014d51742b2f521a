// A pixel's history, as a story.
#include <fmt/ranges.h>

#include "inspector/analysis/moments.h"
#include "inspector/analysis/pixel_ray.h"
#include "inspector/report/wording.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"

namespace glreel::server {
namespace {

using namespace analysis;
using report::brief;
using session::PixelStory;

std::string details_of(const PixelEvent& event) {
  std::string text;
  const auto add = [&text](const char* name, const std::optional<driver::Rgba>& color, std::optional<double> depth) {
    text += fmt::format("{}{}:", text.empty() ? "" : "\n", name);
    if (color) text += fmt::format(" colour {}", fmt::join(*color, " "));
    if (depth) text += fmt::format("{} depth {:.8f}", color ? "," : "", *depth);
  };
  if (event.kind == PixelEvent::Kind::fragment) add("Its own", event.color, event.depth);
  add("Before", event.before.color, event.before.depth);
  add("After", event.after.color, event.after.depth);
  if (event.kind != PixelEvent::Kind::fragment) return text;
  return text + fmt::format("\nDepth test: {}; {}",
                            event.depth_function == GL_NONE ? "none" : brief(json_of_enumerant(event.depth_function)),
                            event.writes_depth ? "it writes depth" : "it writes no depth");
}

PixelStory::Event tell(Desk& desk, const PixelEvent& event, const PixelRay::Hit& hit) {
  PixelStory::Event told{0,
                         name_of(event.function),
                         report::outcome_of(event),
                         details_of(event),
                         event.result == Result::passed,
                         event.after.color,
                         hit.distance,
                         hit.steps,
                         {},
                         desk.cite(event.origin)};
  if (event.kind != PixelEvent::Kind::fragment) {
    for (const auto& [bit, name] : {std::pair(GL_COLOR_BUFFER_BIT, " colour"),
                                    {GL_DEPTH_BUFFER_BIT, " depth"},
                                    {GL_STENCIL_BUFFER_BIT, " stencil"}}) {
      if (event.kind == PixelEvent::Kind::clear && (event.buffers & bit) != 0) told.what += name;
    }
    const auto& others = desk.facts().others;
    told.moment =
        moment_after_other(desk.facts(), std::ranges::find(others, event.origin, &Painting::origin) - others.begin());
    return told;
  }
  told.what =
      fmt::format("draw {}", event.draw) + (event.primitive ? fmt::format(", primitive {}", *event.primitive) : "");
  if (event.instance) told.details += fmt::format("\nInstance {}", *event.instance);
  if (told.has_passed && event.depth_function == GL_NONE) told.outcome += ", no depth test";
  told.color = event.color;
  told.moment = {desk.stepper().outline().checked_step(event.draw, event.primitive)};
  return told;
}

std::string verdict_on(const PixelHistory& history, const PixelRay& ray, const PixelStory& story) {
  const auto number = [&story](std::optional<std::size_t> event) { return event ? story.events[*event].surface : 0; };
  const int seen = number(ray.seen);
  const int rival = number(ray.rival);
  const auto over = [&](std::string_view cause) {
    return fmt::format("Surface {} is farther than {}, yet is drawn over it, {}.", seen, rival, cause);
  };
  const auto fate = [&] {
    const PixelEvent& event = history.events[*ray.rival];
    return (event.result < Result::scissor || event.result == Result::discarded ? "was " : "") +
           report::outcome_of(event);
  };
  switch (ray.reason) {
    case PixelRay::Reason::nothing_drawn: return "No surface covers this pixel.";
    case PixelRay::Reason::all_stopped:
      return fmt::format("Nothing gets through here. The nearest surface, {}, {}.", rival, fate());
    case PixelRay::Reason::rounding:
      return fmt::format(
          "Surfaces {} and {} are {} of the depth buffer, so rounding and the depth function decide which is seen.",
          std::min(seen, rival), std::max(seen, rival),
          ray.hits[*ray.rival].steps == 0
              ? "in the same step"
              : "within " + counted(static_cast<std::uint64_t>(std::abs(*ray.hits[*ray.rival].steps)), "step"));
    case PixelRay::Reason::rival_stopped:
      return fmt::format("Surface {} is seen. Surface {} is nearer, but {}.", seen, rival, fate());
    case PixelRay::Reason::untested:
      return over(history.target.target.depth_bits > 0 ? "since its depth test is off"
                                                       : "since there is no depth buffer");
    case PixelRay::Reason::unwritten: return over(fmt::format("since {} wrote no depth", rival));
    case PixelRay::Reason::other_function:
      return over("having passed " + brief(json_of_enumerant(history.events[*ray.seen].depth_function)));
    default:
      return fmt::format(
          "Surface {} is {}.", seen,
          history.events[*ray.seen].blends ? "blended over what came before" : "seen, and nothing is nearer");
  }
}

PixelStory tell(Desk& desk, const PixelHistory& history) {
  std::set<std::uint64_t> numbers;
  for (const PixelEvent& event : history.events) numbers.insert({event.origin.call, event.origin.compiled});
  desk.citations().look_up(numbers);
  const PixelRay ray = trace_ray(history);
  PixelStory story{fmt::format("{},{} of {}", history.x, history.y, report::describe(history.target)),
                   {},
                   ray.seen,
                   ray.scale,
                   ray.gap};
  int surfaces = 0;
  for (std::size_t index = 0; index < history.events.size(); ++index) {
    story.events.push_back(tell(desk, history.events[index], ray.hits[index]));
    if (history.events[index].kind == PixelEvent::Kind::fragment) story.events.back().surface = ++surfaces;
  }
  story.verdict = verdict_on(history, ray, story);
  // Steps say nothing about a surface that is not tested.
  if (ray.seen && history.events[*ray.seen].depth_function == GL_NONE) story.gap.reset();
  for (const PixelEvent& event : history.events) {
    const DrawFacts* draw = event.kind == PixelEvent::Kind::fragment ? &desk.facts().draws[event.draw] : nullptr;
    if (!draw || !draw->shows || event.result != Result::passed) continue;
    story.source_target = desk.index_of(*draw->shows);
    story.source_pixel =
        draw->blit ? std::optional(pixel_before(*draw->blit, history, desk.targets()[*story.source_target].target))
                   : std::nullopt;
  }
  return story;
}

}  // namespace

session::PixelStories answer(Desk& desk, const session::PixelQuery& query) {
  session::PixelStories all;
  for (const PixelHistory& history :
       pixel_history(desk.stepper(), desk.targets().at(query.target), query.pixel.x, query.pixel.y))
    all.stories.push_back(tell(desk, history));
  return all;
}

}  // namespace glreel::server
