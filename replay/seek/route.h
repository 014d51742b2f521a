// Plans what has to be run of the frames before the wanted ones. It reads the trace, and needs no driver.
#pragma once

#include <functional>

#include "replay/seek/image_flow.h"
#include "replay/seek/object_uses.h"
#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::replay {

/// Is told each frame that has been passed. It may throw to give up.
using Progress = std::function<void(std::uint64_t frame)>;

/// A guess that some images are painted over so thoroughly, from a frame on, that what they held before is lost.
/// It holds if the checked images come out the same from two opposite fills.
struct Guess {
  std::uint64_t frame = 0;
  std::vector<ImageName> filled;   // before that frame
  std::vector<ImageName> checked;  // before the first wanted frame
};

struct Route {
  std::uint64_t goal = 0;   // the first wanted frame
  std::vector<bool> drawn;  // for each frame before it
  /// Nothing if all are.
  std::optional<NeededObjects> objects;
  std::optional<Guess> guess;

  /// All frames, whole.
  static Route whole(std::uint64_t goal) { return {goal, std::vector<bool>(goal, true), {}, {}}; }
  [[nodiscard]] std::uint64_t drawn_count() const { return std::ranges::count(drawn, true); }
  [[nodiscard]] bool needs(Object object, std::uint64_t call) const;
};

/// The routes that are worth trying, shortest first. Only the last makes no guess.
std::vector<Route> plan_routes(const Trace& trace, FrameRange wanted, const Progress& progress);

}  // namespace glreel::replay
