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

/// These decide what is in front, so they are shown even at their defaults.
bool decides_order(std::string_view name) {
  constexpr std::array names = {"GL_DEPTH_BITS",      "GL_DEPTH_TEST", "GL_DEPTH_FUNC",
                                "GL_DEPTH_WRITEMASK", "GL_BLEND",      "GL_CULL_FACE"};
  return std::ranges::count(names, name) > 0;
}

void print_as_text(const DrawState& state, const StateOptions& options, const Citations& citations) {
  fmt::print("frame {}, draw {}: {} ({})\non {}\n\n", options.frame, options.draw, describe(state.summary),
             citations.place(state.summary.origin), describe(state.pass));
  Table table;
  table.add({"", "value", "default", "set by"});
  for (const Setting& setting : state.settings) {
    const bool is_matrix = setting.name.ends_with("_MATRIX") || setting.name.ends_with("_STACK_DEPTH");
    if (options.shows_all || decides_order(setting.name) || (setting.default_value && !is_matrix))
      table.add({setting.name, brief(setting.value), setting.default_value ? brief(*setting.default_value) : "",
                 citations.place(setting.setter)});
  }
  table.print();
  if (!state.matrices.empty()) fmt::print("\nmatrices\n");
  for (const ExplainedStack& stack : state.matrices) {
    const bool is_untouched = stack.levels.size() == 1 && stack.levels[0].value == glm::mat4(1);
    if (options.shows_all || !stack.name.starts_with("Texture") || stack.is_uniform || !is_untouched)
      print_stack(stack, citations);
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
