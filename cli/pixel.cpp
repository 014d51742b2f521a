#include <fmt/ranges.h>

#include "cli/reporting.h"
#include "inspector/analysis/pixel_history.h"

namespace glreel::cli {
namespace {

using namespace analysis;
using report::outcome_of;
using Kind = PixelEvent::Kind;

constexpr std::array kind_names = {"clear", "fragment", "copy"};

std::optional<double> distance_of(std::optional<double> depth, const std::optional<DepthScale>& scale) {
  return depth && scale ? std::optional(scale->distance(*depth)) : std::nullopt;
}

std::optional<double> gap_of(const PixelHistory& history) {
  const auto distance = distance_of(history.value.depth, history.depth_scale);
  return distance ? std::optional(history.depth_scale->gap_at(*distance, DepthFormat::of(history.target.target)))
                  : std::nullopt;
}

Json rounded(std::optional<double> number) { return number ? json_of_number(static_cast<float>(*number)) : Json(); }

Json json_of_value(const PixelValue& value) {
  return {{"color", or_null(value.color)}, {"depth", rounded(value.depth)}, {"stencil", or_null(value.stencil)}};
}

Json json_of_event(const PixelEvent& event, const Citations& citations) {
  Json entry = {{"kind", kind_names.at(static_cast<std::size_t>(event.kind))},
                {"call", event.origin.call},
                {"function", name_of(event.function)},
                {"source", citations.source(event.origin)},
                {"result", name_of(event.result)}};
  if (event.kind == Kind::fragment) {
    entry.update(
        {{"draw", event.draw},
         {"primitive", or_null(event.primitive)},
         {"instance", event.instance.value_or(0)},
         {"color", or_null(event.color)},
         {"depth", rounded(event.depth)},
         {"distance", rounded(distance_of(event.depth, event.depth_scale))},
         {"stored_depth", rounded(event.before.depth)},
         {"depth_function", event.depth_function == GL_NONE ? Json() : json_of_enumerant(event.depth_function)},
         {"writes_depth", event.writes_depth},
         {"blends", event.blends},
         {"planes", plane_names(event.clipping_planes)},
         {"samples", or_null(event.samples)},
         {"unprobed", or_null(event.why_unprobed)}});
  } else {
    entry.update({{"color", or_null(event.after.color)}, {"depth", rounded(event.after.depth)}});
  }
  entry["after"] = json_of_value(event.after);
  return entry;
}

Json json_of_history(const PixelHistory& history, const Citations& citations) {
  Json report = {{"target", json_of(history.target)}, {"x", history.x}, {"y", history.y}};
  report.update(json_of_value(history.value));
  report.update({{"distance", rounded(distance_of(history.value.depth, history.depth_scale))},
                 {"resolved_gap", rounded(gap_of(history))},
                 {"events", Json::array()}});
  for (const PixelEvent& event : history.events) report["events"].push_back(json_of_event(event, citations));
  return report;
}

std::string color_text(const std::optional<driver::Rgba>& color) {
  return color ? fmt::format("{:3}", fmt::join(*color, " ")) : "";
}
std::string depth_text(std::optional<double> depth) { return depth ? fmt::format("{:.8f}", *depth) : ""; }

std::vector<std::string> cells_of(const PixelEvent& event, const Citations& citations) {
  const bool has_effect = event.result == Result::passed || event.after != event.before;
  const std::string left = has_effect ? color_text(event.after.color) + "  " + depth_text(event.after.depth) : "";
  if (event.kind != Kind::fragment)
    return {name_of(event.function), "", "", "", "", outcome_of(event), left, citations.place(event.origin)};
  std::string what = fmt::format("draw {}", event.draw);
  if (event.instance) what += fmt::format(", instance {}", *event.instance);
  if (event.primitive) what += fmt::format(", primitive {}", *event.primitive);
  const auto distance = distance_of(event.depth, event.depth_scale);
  const std::string met = event.depth_function == GL_NONE
                              ? "no test"
                              : brief(json_of_enumerant(event.depth_function)) + " " + depth_text(event.before.depth);
  return {what,
          color_text(event.color),
          depth_text(event.depth),
          distance ? brief(*distance, 6) : "",
          met,
          outcome_of(event) + (event.samples > 0 ? " in " + counted(*event.samples, "sample") : ""),
          left,
          citations.place(event.origin)};
}

void print_history(const PixelHistory& history, const Citations& citations) {
  fmt::print("pixel {},{} of {}\n", history.x, history.y, describe(history.target));
  if (const auto color = history.value.color) fmt::print("colour {}\n", fmt::join(*color, " "));
  if (history.value.depth) fmt::print("depth {}", depth_text(history.value.depth));
  if (const auto gap = gap_of(history))
    fmt::print(", which is {} from the eye; the buffer resolves {} there",
               brief(*distance_of(history.value.depth, history.depth_scale), 6), brief(*gap, 2));
  fmt::print("{}\n", history.value.depth ? "\n" : "");
  if (history.events.empty()) return fmt::print("nothing touches it in this frame\n");
  Table table;
  table.add({"", "colour", "depth", "distance", "met", "", "left", ""});
  for (const PixelEvent& event : history.events) table.add(cells_of(event, citations));
  table.print();
}

}  // namespace

int run(const PixelOptions& options) {
  Question question(options);
  const std::vector<PixelHistory> histories = pixel_history(question.frame, options.x, options.y, options.draw);
  std::set<std::uint64_t> numbers;
  for (const PixelHistory& history : histories) {
    for (const PixelEvent& event : history.events) numbers.insert({event.origin.call, event.origin.compiled});
  }
  const Citations citations(question.trace, options.frame, numbers);
  if (options.is_json) {
    Json report = {{"frame", options.frame}};
    report.update(json_of_history(histories[0], citations));
    report["copied_from"] = Json::array();
    for (const PixelHistory& source : std::span(histories).subspan(1))
      report["copied_from"].push_back(json_of_history(source, citations));
    print_json(report);
    return question.finish();
  }
  for (const PixelHistory& history : histories) {
    fmt::print("{}", &history == histories.data() ? fmt::format("frame {}, ", options.frame) : "\nit is a copy of ");
    print_history(history, citations);
  }
  return question.finish();
}

}  // namespace glreel::cli
