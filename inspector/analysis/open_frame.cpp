#include "inspector/analysis/open_frame.h"

#include "replay/targets.h"

namespace glreel::analysis {

OpenFrame::OpenFrame(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t frame)
    : seeker_(trace, platform, std::move(notify)), frame_(frame) {
  trace.check_frame(frame);
}

const FrameFacts& OpenFrame::facts(Counting counting) {
  if (facts_ && counting <= counting_) return *facts_;
  walk([&](Walker& walker) {
    facts_ = gather_facts(walker, counting);
    if (!presented_ && !walker.has_spelled_out_lists())
      presented_ = replay::read_picture(walker.player().stage(), *walker.presenting(), true);
  });
  counting_ = counting;
  return *facts_;
}

const replay::Picture& OpenFrame::presented() {
  if (presented_) return *presented_;
  presented_ = walk([](Walker& walker) {
    const auto presenting = walker.play_frame();
    if (!presenting) throw Damage("the trace ends inside the frame");
    return replay::read_picture(walker.player().stage(), *presenting, true);
  });
  return *presented_;
}

void OpenFrame::prepare() {
  if (spare_) return;
  spare_ = seeker_.reach<Walker>({frame_, frame_});
  const Turn turn(*spare_);
  const replay::Stage& stage = spare_->player().stage();
  if (!stage.binding().context || !stage.binding().draw) return;
  // Mesa compiles shaders for the first copy of a pixel in each context, which takes longer than a whole history.
  const driver::Target pixel = replay::current_target(stage).part(0, 0, 1, 1);
  std::ignore = driver::TargetCopy(spare_->features(), pixel, pixel.samples).restore();
}

}  // namespace glreel::analysis
