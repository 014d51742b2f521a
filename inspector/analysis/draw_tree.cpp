#include "inspector/analysis/draw_tree.h"

namespace glreel::analysis {

std::vector<TreeRow> draw_tree(const FrameFacts& facts) {
  std::vector<TreeRow> rows;
  const Painting* previous = nullptr;
  const auto add = [&](const Painting& painting, TreeRow::Kind kind, std::size_t index) {
    std::size_t shared = 0;
    if (previous && previous->pass == painting.pass) {
      shared = std::ranges::mismatch(painting.scopes, previous->scopes).in1 - painting.scopes.begin();
    } else {
      rows.push_back({TreeRow::Kind::pass, painting.pass, 0});
    }
    for (; shared < painting.scopes.size(); ++shared)
      rows.push_back({TreeRow::Kind::scope, painting.scopes[shared], shared + 1});
    rows.push_back({kind, index, shared + 1});
    previous = &painting;
  };
  std::size_t other = 0;
  for (std::size_t draw = 0; draw <= facts.draws.size(); ++draw) {
    for (; other < facts.others.size() && facts.others[other].draws_before == draw; ++other)
      add(facts.others[other], TreeRow::Kind::other, other);
    if (draw < facts.draws.size()) add(facts.draws[draw], TreeRow::Kind::draw, draw);
  }
  return rows;
}

}  // namespace glreel::analysis
