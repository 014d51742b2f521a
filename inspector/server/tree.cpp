// The draw tree, and searching its calls.
#include "inspector/analysis/draw_tree.h"
#include "inspector/analysis/moments.h"
#include "inspector/report/wording.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"
#include "schema/enum_names.h"

namespace glreel::server {
namespace {

using namespace analysis;
using session::FrameTree;
using session::Node;

std::string short_name(const Pass& pass, std::span<const Pass> all) {
  if (pass.name.framebuffer == 0) {
    const auto is_other_window = [&](const Pass& other) {
      return other.name.framebuffer == 0 && other.name.surface != pass.name.surface;
    };
    return (std::ranges::any_of(all, is_other_window) ? fmt::format("Surface {}", pass.name.surface) : "Window") +
           (pass.name.is_front ? ", front" : "");
  }
  const auto is_same_object = [&](const Pass& other) { return other.name.framebuffer == pass.name.framebuffer; };
  const auto& [image, level, layer] = pass.name.image;
  return fmt::format("Framebuffer {}", pass.name.framebuffer) +
         (std::ranges::count_if(all, is_same_object) > 1 ? fmt::format(" (image {}.{}.{})", image, level, layer) : "");
}

std::string label_of(const DrawSummary& draw) {
  std::string label = draw.mode ? mode_name(*draw.mode) : name_of(draw.function);
  if (draw.primitives != 1) label += fmt::format(" ({})", fmt::group_digits(draw.primitives));
  return draw.instances != 1 ? label + fmt::format(" x {}", draw.instances) : label;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(Desk& desk) : desk_(desk), facts_(desk.facts()) {}

  FrameTree build() {
    tree_ = {desk_.stepper().outline(), desk_.stepper().calls()};
    tree_.scene_draw = last_scene_draw(facts_);
    for (const Pass& pass : desk_.targets())
      tree_.targets.push_back(
          {short_name(pass, desk_.targets()), report::describe(pass), facts_.projection_on(pass.name)});
    tree_.presented_target = desk_.index_of(facts_.presented.name);
    desk_.citations().look_up(facts_.calls());
    for (const TreeRow& row : draw_tree(facts_)) add(row);
    return std::move(tree_);
  }

 private:
  /// A scope's call, or a clear, stands somewhere before the next draw. One that opens again has no call here.
  CallSpan find_call(Origin origin) {
    const std::size_t draw = tree_.draw_nodes.size();
    const auto& numbers = tree_.calls.numbers;
    const auto end = draw < tree_.calls.draws.size() ? numbers.begin() + tree_.calls.draws[draw].first : numbers.end();
    const auto found = std::find(numbers.begin() + next_call_, end, origin.compiled);
    const auto position = static_cast<std::uint32_t>(found - numbers.begin());
    return found == end ? CallSpan{next_call_, next_call_} : CallSpan{position, position + 1};
  }

  void add(const TreeRow& row) {
    Node node{static_cast<Node::Kind>(row.kind), static_cast<std::uint32_t>(row.level)};
    node.calls = {next_call_, next_call_};
    std::optional<Origin> origin;
    const auto position = static_cast<std::uint32_t>(tree_.nodes.size());
    if (row.kind == TreeRow::Kind::pass) {
      const Pass& pass = facts_.passes[row.index];
      node.label = fmt::format("{}, {}x{}", short_name(pass, desk_.targets()), pass.target.width, pass.target.height);
    } else if (row.kind == TreeRow::Kind::scope) {
      origin = facts_.scopes[row.index].origin;
      node.label = report::describe(facts_.scopes[row.index]);
      node.calls = find_call(*origin);
    } else if (row.kind == TreeRow::Kind::other) {
      origin = facts_.others[row.index].origin;
      node.label = desk_.citations().text(*origin);
      node.moment = moment_after_other(facts_, row.index);
      node.calls = find_call(*origin);
      tree_.other_nodes.push_back(position);
    } else {
      const DrawFacts& draw = facts_.draws[row.index];
      origin = draw.origin;
      node.label = label_of(draw.summary);
      node.moment = {tree_.outline.end_of(row.index)};
      node.calls = static_cast<const CallSpan&>(tree_.calls.draws[row.index]);
      node.is_out_of_view = draw.bounds && !pixel_box(draw, facts_.passes[draw.pass].target);
      tree_.draw_nodes.push_back(position);
    }
    next_call_ = node.calls.end;
    const session::Citation citation = origin ? desk_.cite(*origin) : session::Citation();
    const auto [stack, is_new] = stacks_.try_emplace(citation.places, static_cast<std::uint32_t>(tree_.stacks.size()));
    if (is_new) tree_.stacks.push_back(citation.places);
    node.call = citation.call;
    node.stack = stack->second;
    tree_.nodes.push_back(std::move(node));
  }

  Desk& desk_;
  const FrameFacts& facts_;
  FrameTree tree_;
  std::uint32_t next_call_ = 0;
  std::map<std::vector<session::Place>, std::uint32_t> stacks_;
};

}  // namespace

FrameTree answer(Desk& desk, const session::TreeQuery& /*query*/) { return TreeBuilder(desk).build(); }

session::Matches answer(Desk& desk, const session::SearchQuery& query) {
  std::string wanted = query.text.substr(0, query.text.find_last_not_of(' ') + 1);
  wanted.erase(0, wanted.find_first_not_of(' '));
  for (char& letter : wanted) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::vector<std::uint64_t>& numbers = desk.stepper().calls().numbers;
  std::vector<std::uint64_t> distinct = numbers;
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  std::vector<std::uint64_t> matching;
  visit_calls(desk.stepper().trace(), distinct, [&](std::uint64_t number, const FoundCall& call) {
    if (contains_in_any_case(call.text, wanted) ||
        (call.source() && contains_in_any_case(call.source()->brief(), wanted)))
      matching.push_back(number);
  });
  session::Matches matches;
  for (std::uint32_t position = 0; position < numbers.size(); ++position) {
    if (std::ranges::binary_search(matching, numbers[position])) matches.positions.push_back(position);
  }
  return matches;
}

}  // namespace glreel::server
