// Pixels that show an opaque surface although a nearer one was drawn there, for the rules that differ only in the
// cause.
#pragma once

#include "inspector/diagnosis/suspicion.h"

namespace glreel::diagnosis {

struct WrongOrder {
  Evidence evidence;
  std::set<std::size_t> seen_draws, hidden_draws;
  /// The pair with the most pixels.
  std::size_t seen = 0;
  std::size_t hidden = 0;
  double gap = 0;                // between those two, at some pixel
  bool is_within_thing = false;  // somewhere a thing's far side covers its near side
  bool is_cyclic = false;

  [[nodiscard]] bool empty() const { return seen_draws.empty(); }
  /// "It paints over {other}, which is ... nearer", or the like. The suspicion's draw is to be the seen one.
  [[nodiscard]] std::string describe(const Scene& scene) const;
};

using OrderFilter = std::function<bool(const LayerImage& image, const Layer& seen, const Layer& hidden)>;

/// Those for which `is_cause` holds. A sky, or another backdrop that is drawn first, never counts as hidden.
WrongOrder find_wrong_order(const Case& known, const OrderFilter& is_cause);
/// With the evidence, the draws and the pair filled in.
Suspicion suspect_order(Kind kind, const WrongOrder& order);

}  // namespace glreel::diagnosis
