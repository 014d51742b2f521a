// Shows any step of any frame, in any order. A view is always that of a replay from the trace's start: going forward
// continues one, and going back takes a fresh one.
#pragma once

#include "inspector/analysis/outline.h"
#include "inspector/analysis/view.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

/// For use by one thread. Damage is thrown with the frame in its message.
class Stepper {
 public:
  /// Is told each frame that has been replayed on the way. It may throw to give up.
  using Progress = std::function<void(std::uint64_t frame)>;

  Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, Progress progress = {});

  std::shared_ptr<const FrameOutline> outline(std::uint64_t frame);
  std::shared_ptr<const View> view(std::uint64_t frame, Position position);
  /// The first frame that draws something, among the first few; else 0.
  std::uint64_t first_drawn_frame();
  /// Spends idle time on bringing a second replay one frame nearer to the open one, so that a step back need not wait.
  /// False when there is nothing left to do.
  bool prepare();

 private:
  void open_frame(std::uint64_t frame);
  /// Runs `work` on a walker that is in that frame, and has not executed that draw yet. It says whether the
  /// walker can be used again.
  void with_walker(std::uint64_t frame, std::size_t draw, const std::function<bool(Walker&)>& work);

  const Trace& trace_;
  replay::Platform& platform_;
  replay::Notify notify_;
  Progress progress_;
  bool can_reuse_after_probe_ = true;
  std::unique_ptr<Walker> walker_;
  std::unique_ptr<Walker> spare_;  // always at the start of a frame

  // Of the open frame.
  std::shared_ptr<const FrameOutline> outline_;
  std::shared_ptr<const View> presented_;
  std::vector<std::optional<DepthScale>> depth_scales_;  // for each draw
};

}  // namespace glreel::analysis
