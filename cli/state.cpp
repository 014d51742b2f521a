#include "cli/matrix_report.h"
#include "cli/resource_report.h"

namespace glreel::cli {
namespace {

using namespace analysis;

void print_as_json(const DrawState& state, const StateOptions& options, const Citations& citations) {
  // Built as lists, since an ordered object looks through all its members for each new one.
  Json::object_t values;
  Json::object_t defaults;
  Json::object_t setters;
  for (const Setting& setting : state.settings) {
    values.emplace_back(setting.name, setting.value);
    if (setting.default_value) defaults.emplace_back(setting.name, *setting.default_value);
    if (setting.setter) setters.emplace_back(setting.name, citations.json(setting.setter));
  }
  Json matrices = Json::array();
  for (const ExplainedStack& stack : state.matrices) matrices.push_back(json_of(stack, citations));
  Json report = {{"frame", options.frame}};
  report.update(json_of(state.summary, options.draw, citations));
  report.update({{"target", json_of(state.pass)},
                 {"state", values},
                 {"defaults", defaults},
                 {"set_by", setters},
                 {"matrices", matrices}});
  report.update(json_of_resources(state, citations));
  print_json(report);
}

void print_as_text(const DrawState& state, const StateOptions& options, const Citations& citations) {
  fmt::print("frame {}, draw {}: {} ({})\non {}\n\n", options.frame, options.draw, describe(state.summary),
             citations.place(state.summary.origin), describe(state.pass));
  Table table;
  table.add({"", "value", "default", "set by"});
  for (const Setting& setting : state.settings) {
    if (options.shows_all || setting.decides_order() || (setting.default_value && !setting.is_of_matrices()))
      table.add({setting.name, brief(setting.value), setting.default_value ? brief(*setting.default_value) : "",
                 citations.place(setting.setter)});
  }
  table.print();
  if (!state.matrices.empty()) fmt::print("\nmatrices\n");
  for (const ExplainedStack& stack : state.matrices) {
    if (options.shows_all || !stack.is_unused_texture_stack()) print_stack(stack, citations);
  }
  print_resources(state, citations, options.shows_all);
}

}  // namespace

int run(const StateOptions& options) {
  Question question(options);
  const DrawState state = state_at(question.frame, options.draw);
  (options.is_json ? print_as_json : print_as_text)(state, options,
                                                    Citations(question.trace, options.frame, state.calls()));
  return question.finish();
}

}  // namespace glreel::cli
