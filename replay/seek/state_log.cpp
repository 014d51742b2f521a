#include "replay/seek/state_log.h"

#include <algorithm>

namespace glreel::replay {
namespace {

/// A program that never resets its matrix makes a chain without end. It is cut at this length.
constexpr int longest_chain = 256;
/// More than any driver's stacks hold.
constexpr std::size_t most_levels = 256;

}  // namespace

StateLog::NodeRef StateLog::find(const StateKey& key) const {
  const auto found = setters_.find(key);
  return found == setters_.end() ? nullptr : found->second;
}

StateKey StateLog::attribute_stack(bool is_client) const {
  return {context_object(bindings_.context().id), StateScope::context,
          static_cast<GLenum>(is_client ? GL_CLIENT_ATTRIB_STACK_DEPTH : GL_ATTRIB_STACK_DEPTH)};
}

void StateLog::add_input(Node& node, NodeRef input) {
  if (!input || !keep_ || input->is_kept) return;
  if (input->depth >= longest_chain) return keep(input);
  node.depth = std::max(node.depth, input->depth + 1);
  node.inputs.push_back(std::move(input));
}

void StateLog::place(const StateKey& key, NodeRef node) {
  setters_[key] = std::move(node);
  if (keep_) unkept_.insert(key);
}

void StateLog::set(const StateKey& key, const NodeRef& node) {
  for (const bool is_client : {false, true}) {
    const auto stack = stacks_.find(attribute_stack(is_client));
    if (stack == stacks_.end() || stack->second.empty()) continue;
    const AttributeGroups groups = groups_of(key);
    for (Level& level : stack->second) {
      if ((level.groups & groups) == 0) continue;
      level.saved.try_emplace(key, find(key));
      add_input(*node, level.push);
    }
  }
  place(key, node);
}

void StateLog::take(Call call, Origin origin, std::uint64_t ticket) {
  const Family family = family_of(call.command());
  if (is_among(family, Family::array_element, Family::draw) && !keep_) return bindings_.follow(call);
  const Effects effects = effects_of(call, bindings_);
  const auto node = std::make_shared<Node>(Node{origin, ticket});
  if (effects.kind == Effects::Kind::unknown) keep_all();
  for (const StateKey& key : keep_ ? std::span(effects.reads) : std::span<const StateKey>())
    add_input(*node, find(key));
  if (changes_matrix(family)) {
    take_matrix(family, effects.sets[0], node);
  } else if (is_among(family, Family::push_attributes, Family::pop_client_attributes)) {
    take_attribute_stack(call, node);
  } else {
    for (const StateKey& key : effects.sets) set(key, node);
  }
  if (effects.kind != Effects::Kind::known) keep(node);
  if (family == Family::destroy) {
    Arguments(call).for_each_object([this](Namespace kind, Word name) {
      if (name != 0) forget(bindings_.object(kind, name));
    });
  } else if (call.command() == Command::glLinkProgram) {
    forget(*bindings_.subject_of(call), GL_UNIFORM);
  }
  bindings_.follow(call);
}

void StateLog::take_matrix(Family family, const StateKey& matrix, const NodeRef& node) {
  std::vector<Level>& levels = stacks_[matrix];
  if (family == Family::pop_matrix) return pop(levels, node);
  const NodeRef before = find(matrix);
  if (!levels.empty()) add_input(*node, levels.back().push);
  if (family != Family::load_matrix && before) {
    add_input(*node, before);
    node->is_cut = before->depth >= longest_chain;
    if (!node->is_cut) node->multiplied = before;
    if (!node->is_cut) node->depth = std::max(node->depth, before->depth + 1);
  }
  if (family == Family::push_matrix) {
    if (levels.size() == most_levels) return;
    node->is_push = true;
    levels.push_back({node, 0, {{matrix, before}}});
  }
  place(matrix, node);
}

void StateLog::take_attribute_stack(Call call, const NodeRef& node) {
  const Family family = family_of(call.command());
  const bool is_client = family >= Family::push_client_attributes;
  std::vector<Level>& levels = stacks_[attribute_stack(is_client)];
  if (family == Family::pop_attributes || family == Family::pop_client_attributes) return pop(levels, node);
  if (levels.size() < most_levels)
    levels.push_back({node, is_client ? client_groups(first_word(call)) : first_word(call), {}});
  if (call.command() == Command::glPushClientAttribDefaultEXT) keep(node);
}

void StateLog::pop(std::vector<Level>& levels, const NodeRef& node) {
  if (levels.empty()) return;
  const Level level = std::move(levels.back());
  levels.pop_back();
  for (const auto& [key, saved] : level.saved) place(key, saved);
  if (level.push->is_kept) keep(node);
  if (keep_ && !level.push->is_kept) level.push->pop = node;
}

void StateLog::forget(Object object, std::optional<GLenum> only) {
  for (auto entry = setters_.lower_bound({object}); entry != setters_.end() && entry->first.object == object;) {
    const bool goes = !only || entry->first.pname == *only;
    if (goes) unkept_.erase(entry->first);
    entry = goes ? setters_.erase(entry) : std::next(entry);
  }
}

void StateLog::keep(const NodeRef& node) {
  if (!keep_) return;
  for (std::vector<NodeRef> waiting = {node}; !waiting.empty();) {
    const NodeRef next = std::move(waiting.back());
    waiting.pop_back();
    if (!next || std::exchange(next->is_kept, true)) continue;
    keep_(next->ticket);
    std::ranges::move(std::exchange(next->inputs, {}), std::back_inserter(waiting));
    waiting.push_back(std::move(next->pop));
  }
}

void StateLog::keep_all() {
  if (!keep_) return;
  for (const StateKey& key : std::exchange(unkept_, {})) keep(find(key));
  for (const auto& [key, levels] : stacks_) {
    for (const Level& level : levels) {
      keep(level.push);
      for (const auto& saved : level.saved) keep(saved.second);
    }
  }
}

std::optional<Origin> StateLog::setter_of(const StateKey& key) const {
  const NodeRef node = find(key);
  return node ? std::optional(node->origin) : std::nullopt;
}

std::optional<Origin> StateLog::latest_setter_of(Object object, GLenum pname) const {
  std::optional<Origin> latest;
  for (auto entry = setters_.lower_bound({object, StateScope::context, pname});
       entry != setters_.end() && entry->first.object == object && entry->first.pname == pname; ++entry) {
    if (entry->second && (!latest || entry->second->origin.call >= latest->call)) latest = entry->second->origin;
  }
  return latest;
}

std::vector<MatrixHistory> StateLog::matrix_history(const StateKey& matrix) const {
  std::vector<NodeRef> tops = {find(matrix)};
  if (const auto stack = stacks_.find(matrix); stack != stacks_.end()) {
    for (const Level& level : stack->second) tops.push_back(level.saved.at(matrix));
    std::reverse(tops.begin() + 1, tops.end());
  }
  std::vector<MatrixHistory> levels;
  for (const NodeRef& top : tops) {
    MatrixHistory& history = levels.emplace_back();
    for (const Node* node = top.get(); node; node = node->is_push ? nullptr : node->multiplied.get()) {
      history.calls.push_back(node->origin);
      history.is_cut = node->is_cut && !node->is_push;
    }
    std::ranges::reverse(history.calls);
  }
  return levels;
}

}  // namespace glreel::replay
