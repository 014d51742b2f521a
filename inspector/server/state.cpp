// The state and the matrices at a draw.
#include <unordered_map>

#include "inspector/report/wording.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"

namespace glreel::server {
namespace {

using namespace analysis;
using report::brief;
using report::describe;

std::vector<session::Fact> list_settings(Desk& desk, const DrawState& state, const std::vector<StateValue>& before) {
  std::unordered_map<std::string, const StateValue*> earlier;
  for (const StateValue& value : before) earlier[value.name()] = &value;
  std::vector<session::Fact> facts;
  for (const Setting& setting : state.settings) {
    session::Fact& fact =
        facts.emplace_back(session::Fact{setting.name, brief(setting.value), desk.cite(setting.setter)});
    if (setting.default_value) fact.default_value = brief(*setting.default_value);
    const auto found = earlier.find(setting.name);
    if (found != earlier.end() && found->second->json() != setting.value) fact.before = brief(found->second->json());
    fact.is_notable = setting.decides_order() || fact.before || (setting.default_value && !setting.is_of_matrices());
  }
  // What decides the order comes first.
  std::ranges::stable_partition(facts, [](const session::Fact& fact) { return Setting{fact.name}.decides_order(); });
  return facts;
}

session::MatrixLevel explain(Desk& desk, const ExplainedMatrix& matrix) {
  constexpr std::size_t most_calls = 40;
  session::MatrixLevel level{matrix.value};
  if (matrix.projection) level.meaning = describe(*matrix.projection);
  if (matrix.placement && matrix.value != glm::mat4(1))
    level.meaning += (matrix.projection ? "; of something " : "") + describe(*matrix.placement);
  if (matrix.value == glm::mat4(1)) level.meaning = "identity";
  const std::vector<Origin>& calls = matrix.history.calls;
  for (const Origin origin : std::span(calls).last(std::min(most_calls, calls.size())))
    level.calls.push_back(desk.cite(origin));
  level.has_earlier_calls = matrix.history.is_cut || calls.size() > most_calls;
  return level;
}

}  // namespace

session::StateSheet answer(Desk& desk, const session::StateQuery& query) {
  const DrawState state = desk.state(query.draw);
  const DrawFacts& facts = desk.facts().draws.at(query.draw);
  session::StateSheet sheet{list_settings(desk, state, desk.stepper().values_before(query.draw)),
                            {},
                            facts.depth_scale,
                            DepthFormat::of(state.pass.target),
                            distances_of(facts)};
  for (const ExplainedStack& stack : state.matrices) {
    if (stack.is_unused_texture_stack()) continue;
    session::MatrixStack& shown =
        sheet.matrices.emplace_back(session::MatrixStack{(stack.is_uniform ? "uniform " : "") + escaped(stack.name)});
    for (const ExplainedMatrix& level : stack.levels) shown.levels.push_back(explain(desk, level));
  }
  return sheet;
}

}  // namespace glreel::server
