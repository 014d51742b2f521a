// The rows that a frame's tree shows, under a filter and with some of its nodes open.
#pragma once

#include <memory>
#include <set>

#include "inspector/session/answers.h"

namespace glreel::session {

struct TreeRow {
  enum class Kind : std::uint8_t { node, primitive, call };

  Kind kind = Kind::node;
  bool has_children = false;
  bool is_open = false;
  std::uint8_t level = 0;
  std::uint32_t node = 0;   // that it is, or is under or before; one past the last for calls at the frame's end
  std::uint32_t index = 0;  // of a primitive, or a position among the frame's calls
};

struct TreeChoices {
  bool shows_state_calls = false;
  std::optional<std::set<std::size_t>> only_draws;
  std::shared_ptr<const Matches> only_calls;
  /// Draws and primitives start closed, and other nodes open.
  std::set<std::uint32_t> toggled_nodes;
  std::set<std::pair<std::size_t, std::uint64_t>> open_primitives;
  analysis::Position revealed;  // which is open whatever these say

  bool operator==(const TreeChoices&) const = default;
};

std::vector<TreeRow> list_rows(const FrameTree& tree, const TreeChoices& choices);
/// The step that a call makes, or else the first that comes after it.
Moment moment_of_call(const FrameTree& tree, std::uint32_t position);

}  // namespace glreel::session
