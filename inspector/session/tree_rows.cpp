#include "inspector/session/tree_rows.h"

#include <algorithm>
#include <span>
#include <utility>

namespace glreel::session {
namespace {

using analysis::CallSpan;
using Kind = TreeRow::Kind;

/// The first that ends after that call.
std::uint32_t node_at(const FrameTree& tree, std::uint32_t position) {
  return std::ranges::upper_bound(tree.nodes, position, {}, [](const Node& node) { return node.calls.end; }) -
         tree.nodes.begin();
}

class RowLister {
 public:
  RowLister(const FrameTree& tree, const TreeChoices& choices) : tree_(tree), choices_(choices) {}

  std::vector<TreeRow> list() {
    if (choices_.only_calls) {
      add_matches();
    } else if (choices_.only_draws) {
      for (const std::size_t draw : *choices_.only_draws) add_draw(tree_.draw_nodes.at(draw), 0);
    } else {
      add_all();
    }
    return std::move(rows_);
  }

 private:
  void add(Kind kind, std::uint32_t level, std::uint32_t node, std::uint32_t index, std::optional<bool> is_open = {}) {
    rows_.push_back(
        {kind, is_open.has_value(), is_open.value_or(false), static_cast<std::uint8_t>(level), node, index});
  }

  void add_calls(CallSpan calls, std::uint32_t level, std::uint32_t node) {
    for (std::uint32_t position = calls.first; position < calls.end; ++position) add(Kind::call, level, node, position);
  }

  void add_draw(std::uint32_t node, std::uint32_t level) {
    // The slider and the keys reach the rest.
    constexpr std::uint64_t most_primitives = 2'000'000;
    const analysis::Step last = *tree_.nodes[node].moment.position;
    const bool is_revealed = choices_.revealed && choices_.revealed->draw == last.draw;
    const bool is_open = is_revealed || choices_.toggled_nodes.contains(node);
    add(Kind::node, level, node, 0, is_open);
    if (!is_open) return;
    const bool is_divided = tree_.calls.draws[last.draw].ends > 0;
    if (!is_divided) add_calls(tree_.nodes[node].calls, level + 1, node);
    for (std::uint32_t primitive = 0; last.primitive > 0 && primitive <= std::min(last.primitive, most_primitives);
         ++primitive) {
      const bool shows_calls = is_divided && ((is_revealed && choices_.revealed->primitive == primitive) ||
                                              choices_.open_primitives.contains({last.draw, primitive}));
      add(Kind::primitive, level + 1, node, primitive, is_divided ? std::optional(shows_calls) : std::nullopt);
      if (shows_calls) add_calls(tree_.calls.of_primitive(last.draw, primitive), level + 2, node);
    }
  }

  void add_all() {
    constexpr std::uint32_t none_closed = ~0U;
    std::uint32_t closed_level = none_closed;
    std::uint32_t next_call = 0;
    for (std::uint32_t index = 0; index < tree_.nodes.size(); ++index) {
      const Node& node = tree_.nodes[index];
      const CallSpan before{std::exchange(next_call, node.calls.end), node.calls.first};
      if (node.level > closed_level) continue;
      closed_level = none_closed;
      if (choices_.shows_state_calls) add_calls(before, node.level, index);
      if (node.kind == Node::Kind::draw) {
        add_draw(index, node.level);
      } else if (node.kind == Node::Kind::other) {
        add(Kind::node, node.level, index, 0);
      } else {
        if (choices_.toggled_nodes.contains(index)) closed_level = node.level;
        add(Kind::node, node.level, index, 0, closed_level == none_closed);
      }
    }
    if (choices_.shows_state_calls)
      add_calls({next_call, static_cast<std::uint32_t>(tree_.calls.numbers.size())}, 0,
                static_cast<std::uint32_t>(tree_.nodes.size()));
  }

  void add_matches() {
    std::optional<std::uint32_t> listed_draw;
    for (const std::uint32_t position : choices_.only_calls->positions) {
      const std::uint32_t node = node_at(tree_, position);
      const bool is_in_draw = node < tree_.nodes.size() && tree_.nodes[node].kind == Node::Kind::draw &&
                              position >= tree_.nodes[node].calls.first;
      if (is_in_draw && std::exchange(listed_draw, node) != node) add(Kind::node, 0, node, 0);
      add(Kind::call, is_in_draw ? 1 : 0, node, position);
    }
  }

  const FrameTree& tree_;
  const TreeChoices& choices_;
  std::vector<TreeRow> rows_;
};

}  // namespace

std::vector<TreeRow> list_rows(const FrameTree& tree, const TreeChoices& choices) {
  return RowLister(tree, choices).list();
}

Moment moment_of_call(const FrameTree& tree, std::uint32_t position) {
  const auto node = std::find_if(tree.nodes.begin() + node_at(tree, position), tree.nodes.end(),
                                 [](const Node& each) { return each.kind >= Node::Kind::draw; });
  if (node == tree.nodes.end()) return {};
  if (node->kind == Node::Kind::other || position < node->calls.first) return node->moment;
  const std::size_t draw = node->moment.position->draw;
  const analysis::FrameCalls::DrawCalls& own = tree.calls.draws[draw];
  const auto ends = std::span(tree.calls.primitive_ends).subspan(own.first_end, own.ends);
  return ends.empty() ? node->moment
                      : Moment{analysis::Step{
                            draw, static_cast<std::uint64_t>(std::ranges::upper_bound(ends, position) - ends.begin())}};
}

}  // namespace glreel::session
