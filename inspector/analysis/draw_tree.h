// A frame as a tree: passes, then debug groups, display lists and matrix pushes as they nest, then what paints.
#pragma once

#include "inspector/analysis/frame_facts.h"

namespace glreel::analysis {

struct TreeRow {
  enum class Kind : std::uint8_t { pass, scope, draw, other };

  Kind kind = Kind::pass;
  std::size_t index = 0;  // in the facts' list of that kind
  std::size_t level = 0;
};

/// Each row comes before its children. A scope that spans passes, or that does not nest, comes more than once.
std::vector<TreeRow> draw_tree(const FrameFacts& facts);

}  // namespace glreel::analysis
