#include "inspector/analysis/what_if/trial.h"

#include "inspector/analysis/what_if/what_if_replay.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

class TargetReader : public DrawWatcher {
 public:
  TargetReader(Walker& walker, const FrameFacts& facts, const TargetName& name)
      : walker_(walker),
        stage_(walker.player().stage()),
        facts_(facts),
        name_(name),
        scale_(facts.projection_on(name)) {}

  /// The changes may give the scene other planes.
  void watch(const Draw& draw) override {
    if (!scale_ || walker_.draws_done() >= facts_.draws.size()) return;
    const DrawFacts& recorded = facts_.draws[walker_.draws_done()];
    if (facts_.passes[recorded.pass].name != name_ || !recorded.depth_scale ||
        recorded.depth_scale->is_perspective != scale_->is_perspective)
      return;
    const auto camera = find_camera(walker_, read_positions(walker_, draw).clip);
    const auto scale = camera ? camera->depth_scale() : std::nullopt;
    if (scale && scale->is_perspective == scale_->is_perspective) scale_ = scale;
  }

  void run(Call call, Origin /*origin*/, const std::function<void()>& execute) override {
    const Family family = family_of(call.command());
    if (family == Family::bind_framebuffer || family == Family::attach || call.command() == Command::makeCurrent)
      read_if_bound();
    execute();
  }

  View finish() {
    read_if_bound();
    const Call presenting = walker_.frame_end();
    if (name_ == facts_.presented.name) {
      stage_.with_surface(first_word(presenting), [&] {
        view_ = read_view(walker_.features(), replay::window_target(stage_, replay::side_presented_by(presenting)));
      });
    }
    view_.depth_scale = scale_;
    return std::move(view_);
  }

 private:
  void read_if_bound() {
    if (name_ != facts_.presented.name && stage_.binding().context && name_of_target(stage_) == name_)
      view_ = read_view(walker_.features(), replay::current_target(stage_));
  }

  Walker& walker_;
  replay::Stage& stage_;
  const FrameFacts& facts_;
  TargetName name_;
  std::optional<DepthScale> scale_;
  View view_;
};

}  // namespace

View try_changes(OpenFrame& frame, const WhatIf& what_if, const Pass& target, WhatIfOutcome& outcome) {
  const FrameFacts& facts = frame.facts();
  const auto play = [&](Walker& walker, ChangedWalk& walk) {
    TargetReader reader(walker, facts, target.name);
    walk.set_watcher(&reader);
    walk.play_frame();
    walk.set_watcher(nullptr);
    return reader.finish();
  };
  if (!what_if.reaches_back()) {
    return frame.walk([&](Walker& walker) {
      ChangedWalk walk(walker, what_if, outcome);
      return play(walker, walk);
    });
  }
  const FrameRange changed{frame.number(), frame.number()};
  const auto replay = reach_with_changes(frame.seeker(), changed, {what_if, changed, &outcome});
  const Turn turn(*replay);
  return play(*replay, replay->walk());
}

}  // namespace glreel::analysis
