// Shows any step of any frame, in any order. Going forward continues a replay, and going back takes a fresh one.
#pragma once

#include "inspector/analysis/outline.h"
#include "inspector/analysis/view.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

/// For use by one thread. Damage is thrown with the frame in its message.
class Stepper {
 public:
  Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, replay::Progress progress = {});

  std::shared_ptr<const FrameOutline> outline(std::uint64_t frame);
  std::shared_ptr<const View> view(std::uint64_t frame, Position position);
  /// The first frame that draws something, among the first few; else 0.
  std::uint64_t first_drawn_frame();
  /// Spends idle time on bringing a second replay to the open frame, so that a step back need not wait.
  void prepare();

 private:
  struct Parked {
    std::unique_ptr<Walker> walker;
    std::uint64_t last_frame = 0;  // that it is right for
  };

  Parked reach(std::uint64_t frame);
  void open_frame(std::uint64_t frame);
  /// Runs `work` on a walker that is in that frame, and has not executed that draw yet. It says whether the
  /// walker can be used again.
  void with_walker(std::uint64_t frame, std::size_t draw, const std::function<bool(Walker&)>& work);

  replay::Seeker seeker_;
  replay::Progress progress_;
  bool can_reuse_after_probe_ = true;
  Parked walker_;
  Parked spare_;  // always at the start of a frame

  // Of the open frame.
  std::shared_ptr<const FrameOutline> outline_;
  std::shared_ptr<const View> presented_;
  std::vector<std::optional<DepthScale>> depth_scales_;  // for each draw
};

}  // namespace glreel::analysis
