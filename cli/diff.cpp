#include "cli/reporting.h"
#include "inspector/analysis/trace_diff.h"

namespace glreel::cli {
namespace {

using namespace analysis;
using Sides = std::array<Citations, 2>;

Citations cite(const Trace& trace, const Comparison& comparison, std::size_t side) {
  std::set<std::uint64_t> numbers;
  const auto add = [&numbers](const std::optional<Origin>& origin) {
    if (origin) numbers.insert({origin->call, origin->compiled});
  };
  if (comparison.first_call) numbers.insert(comparison.first_call->calls.at(side));
  if (!comparison.difference) return {trace, comparison.first_call ? comparison.first_call->frame : 0, numbers};
  add(comparison.difference->draw_origins.at(side));
  for (const Discrepancy& each : comparison.difference->discrepancies) add(each.setters.at(side));
  return {trace, comparison.difference->frame, numbers};
}

std::array<std::optional<Origin>, 2> origins_of(const CallDifference& difference) {
  return {Origin{difference.calls[0], difference.calls[0]}, Origin{difference.calls[1], difference.calls[1]}};
}

void print_as_json(const Comparison& comparison, const Sides& sides, const DiffOptions& /*options*/) {
  const auto both = [&sides](const std::array<std::optional<Origin>, 2>& origins) {
    return Json::array({sides[0].json(origins[0]), sides[1].json(origins[1])});
  };
  const auto& difference = comparison.difference;
  Json discrepancies = Json::array();
  for (const Discrepancy& each : difference ? difference->discrepancies : std::vector<Discrepancy>())
    discrepancies.push_back({{"name", each.name},
                             {"values", Json::array({each.values[0], each.values[1]})},
                             {"set_by", both(each.setters)}});
  print_json({{"same", !difference},
              {"frame", difference ? Json(difference->frame) : Json()},
              {"draw", difference ? or_null(difference->draw) : Json()},
              {"draw_calls", difference && difference->draw ? both(difference->draw_origins) : Json()},
              {"differences", discrepancies},
              {"first_calls", comparison.first_call ? both(origins_of(*comparison.first_call)) : Json()}});
}

void print_as_text(const Comparison& comparison, const Sides& sides, const DiffOptions& options) {
  Table table;
  const auto add_both = [&](const std::string& heading, const std::array<std::optional<Origin>, 2>& origins,
                            auto cell) {
    table.add({heading});
    for (const std::size_t side : {0, 1})
      table.add({"  " + escaped(options.files.at(side)), cell(side), sides.at(side).place(origins.at(side))});
  };
  const auto add_calls = [&](const std::string& heading, const std::array<std::optional<Origin>, 2>& origins) {
    add_both(heading, origins,
             [&](std::size_t side) { return origins.at(side) ? sides.at(side).text(*origins.at(side)) : "none"; });
  };
  const auto& difference = comparison.difference;
  if (!difference)
    table.add(
        {comparison.first_call ? "the traces have the same draws, state and pictures" : "the traces are the same"});
  if (difference && difference->draw)
    add_calls(fmt::format("the traces first differ in frame {}, at draw {}", difference->frame, *difference->draw),
              difference->draw_origins);
  if (difference && !difference->draw)
    table.add({fmt::format("the traces first differ in frame {}", difference->frame)});
  for (const Discrepancy& each : difference ? difference->discrepancies : std::vector<Discrepancy>()) {
    if (each.values[0] == each.values[1]) table.add({escaped(each.name)});
    if (each.values[0] != each.values[1])
      add_both(escaped(each.name), each.setters, [&](std::size_t side) { return brief(each.values.at(side)); });
  }
  if (comparison.first_call) add_calls("the first calls that differ", origins_of(*comparison.first_call));
  table.print();
}

}  // namespace

int run(const DiffOptions& options) {
  const Trace first(options.files[0]);
  const Trace second(options.files[1]);
  std::unique_ptr<replay::Platform> platform;
  const auto open = [&]() -> replay::Platform& {
    return *(platform ? platform : platform = replay::open_headless_platform(first.index().renderer));
  };
  const Comparison comparison = compare_traces(first, second, open, warn_once());
  (options.is_json ? print_as_json : print_as_text)(comparison,
                                                    {cite(first, comparison, 0), cite(second, comparison, 1)}, options);
  return comparison.difference ? exit_status::differs : exit_status::done;
}

}  // namespace glreel::cli
