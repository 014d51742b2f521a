#include "inspector/analysis/open_frame.h"

namespace glreel::analysis {

replay::Picture play_to_picture(Walker& walker, bool with_depth) {
  walker.play_frame();
  return replay::read_picture(walker.player().stage(), walker.frame_end(), with_depth);
}

OpenFrame::OpenFrame(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t frame,
                     replay::Progress progress)
    : seeker_(trace, platform, std::move(notify), std::move(progress)), frame_(frame) {
  trace.check_frame(frame);
}

const FrameFacts& OpenFrame::facts(Counting counting) {
  if (!facts_ || counting > counting_) walk([&](Walker& walker) { learn_facts(walker, counting); });
  return *facts_;
}

const replay::Picture& OpenFrame::presented() {
  if (!presented_) presented_ = walk([](Walker& walker) { return play_to_picture(walker, true); });
  return *presented_;
}

void OpenFrame::lend_walker(const std::function<void(Walker&)>& work, Logging logging) {
  const auto walker = seeker_.reach<Walker>({frame_, frame_}, logging);
  take_turn(*walker, [&] { work(*walker); });
}

void OpenFrame::take_turn(Walker& walker, const std::function<void()>& work) const try {
  const Turn turn(walker);
  work();
} catch (const Damage& damage) {
  throw trace().damage_in(walker.frame(), damage.what());
}

void OpenFrame::turn_to(std::uint64_t frame) {
  trace().check_frame(frame);
  frame_ = frame;
  facts_.reset();
  presented_.reset();
}

void OpenFrame::learn_facts(Walker& walker, Counting counting, DrawWatcher* companion) {
  facts_ = gather_facts(walker, counting, companion);
  counting_ = counting;
  if (!presented_ && !walker.has_spelled_out_lists()) presented_ = play_to_picture(walker, true);
}

}  // namespace glreel::analysis
