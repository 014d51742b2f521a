#include "cli/reporting.h"
#include "inspector/analysis/draw_tree.h"
#include "schema/enum_names.h"

namespace glreel::cli {
namespace {

using namespace analysis;
using Kind = TreeRow::Kind;

constexpr std::array scope_kinds = {"group", "list", "matrix"};

Json json_of(const FrameFacts& facts, std::size_t number, const Citations& citations) {
  const DrawFacts& draw = facts.draws[number];
  Json entry = cli::json_of(draw.summary, number, citations);
  const auto box = pixel_box(draw, facts.passes[draw.pass].target);
  const auto distances = distances_of(draw);
  entry.update(
      {{"pass", draw.pass},
       {"bounds",
        box ? Json{{"left", box->left}, {"top", box->top}, {"right", box->right}, {"bottom", box->bottom}} : Json()},
       {"depth_range", box ? cli::json_of(glm::vec2(draw.bounds->low.z, draw.bounds->high.z)) : Json()},
       {"distance_range", distances ? cli::json_of(glm::vec2(*distances)) : Json()},
       {"passed", or_null(draw.passed)},
       {"failed", or_null(draw.failed())},
       {"unprobed", or_null(draw.why_unprobed)}});
  return entry;
}

Json json_of(const FrameFacts& facts, const TreeRow& row, const Citations& citations) {
  if (row.kind == Kind::pass) return {{"kind", "pass"}, {"pass", row.index}, {"children", Json::array()}};
  if (row.kind == Kind::draw) return {{"kind", "draw"}, {"draw", row.index}};
  if (row.kind == Kind::other) {
    const OtherPainting& other = facts.others[row.index];
    return {{"kind", other.is_clear() ? "clear" : "copy"},
            {"call", other.origin.call},
            {"text", citations.text(other.origin)},
            {"source", citations.source(other.origin)}};
  }
  const Scope& scope = facts.scopes[row.index];
  return {{"kind", scope_kinds.at(static_cast<std::size_t>(scope.kind))},
          {"name", scope.label},
          {"call", scope.origin.call},
          {"source", citations.source(scope.origin)},
          {"children", Json::array()}};
}

void print_as_json(const FrameFacts& facts, const Citations& citations) {
  Json draws = Json::array();
  Json passes = Json::array();
  Json tree = Json::array();
  for (std::size_t number = 0; number < facts.draws.size(); ++number)
    draws.push_back(json_of(facts, number, citations));
  for (const Pass& pass : facts.passes) passes.push_back(cli::json_of(pass));
  for (const TreeRow& row : draw_tree(facts)) {
    Json* siblings = &tree;
    for (std::size_t level = 0; level < row.level; ++level) siblings = &siblings->back()["children"];
    siblings->push_back(json_of(facts, row, citations));
  }
  print_json(
      {{"frame", facts.frame}, {"draws", std::move(draws)}, {"passes", std::move(passes)}, {"tree", std::move(tree)}});
}

std::vector<std::string> cells_of(const FrameFacts& facts, std::size_t number, const Citations& citations) {
  const DrawFacts& draw = facts.draws[number];
  const DrawSummary& summary = draw.summary;
  const auto box = pixel_box(draw, facts.passes[draw.pass].target);
  const auto distances = distances_of(draw);
  const auto count = [](std::optional<std::uint64_t> value) {
    return value ? fmt::to_string(fmt::group_digits(*value)) : "?";
  };
  return {
      fmt::format("draw {}  {}", number, summary.mode ? mode_name(*summary.mode) : name_of(summary.function)),
      count(summary.vertices) + (summary.instances != 1 ? fmt::format(" x {}", summary.instances) : ""),
      count(summary.primitives),
      box ? fmt::format("{},{} to {},{}", box->left, box->top, box->right, box->bottom)
          : (draw.bounds ? "out of view" : "?"),
      box ? fmt::format("{:.5f} to {:.5f}", draw.bounds->low.z, draw.bounds->high.z) : "",
      box && distances ? fmt::format("{} to {}", brief(distances->x, 4), brief(distances->y, 4)) : "",
      count(draw.passed),
      count(draw.failed()),
      citations.cite(draw.origin.compiled) + (draw.why_unprobed ? "; not probed, since " + *draw.why_unprobed : "")};
}

void print_as_text(const FrameFacts& facts, const Citations& citations) {
  fmt::print("frame {}: {}\n", facts.frame, counted(facts.draws.size(), "draw"));
  Table table;
  if (!facts.draws.empty())
    table.add({"", "vertices", "primitives", "pixels", "depth", "distance", "passed", "failed", ""});
  for (const TreeRow& row : draw_tree(facts)) {
    std::vector<std::string> cells;
    if (row.kind == Kind::pass) cells = {describe(facts.passes[row.index])};
    if (row.kind == Kind::draw) cells = cells_of(facts, row.index, citations);
    if (row.kind == Kind::other)
      cells = {fmt::format("{}  ({})", citations.text(facts.others[row.index].origin),
                           citations.place(facts.others[row.index].origin))};
    if (row.kind == Kind::scope) {
      const Scope& scope = facts.scopes[row.index];
      cells = {fmt::format("{}  ({})", describe(scope), citations.place(scope.origin))};
    }
    cells[0].insert(0, 2 * row.level, ' ');
    table.add(std::move(cells));
  }
  table.print();
}

}  // namespace

int run(const DrawsOptions& options) {
  Question question(options);
  const FrameFacts& facts = question.frame.facts(Counting::fragments);
  (options.is_json ? print_as_json : print_as_text)(facts, Citations(question.trace, facts.frame, facts.calls()));
  return question.finish();
}

}  // namespace glreel::cli
