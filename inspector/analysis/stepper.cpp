#include "inspector/analysis/stepper.h"

#include "inspector/analysis/camera.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

/// A replay is made right for this many frames, so that stepping on to the next needs no new one.
constexpr std::uint64_t frames_ahead = 16;

}  // namespace

Stepper::Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, replay::Progress progress)
    : seeker_(trace, platform, std::move(notify), progress), progress_(std::move(progress)) {
  for (const auto& used : trace.index().commands) {
    const auto command = find_command(used->name);
    if (command && has_trait(*command, trait::side_effects)) can_reuse_after_probe_ = false;
  }
}

Stepper::Parked Stepper::reach(std::uint64_t frame) {
  const std::uint64_t last = std::min(frame + frames_ahead, seeker_.trace().index().frames) - 1;
  Parked parked{seeker_.reach<Walker>({frame, last}), last};
  if (!seeker_.route().objects) parked.last_frame = ~std::uint64_t{0};
  parked.walker->player().stage().release();
  return parked;
}

void Stepper::with_walker(std::uint64_t frame, std::size_t draw, const std::function<bool(Walker&)>& work) {
  const auto serves = [&](const Parked& parked) {
    Walker* walker = parked.walker.get();
    return walker && std::pair(walker->frame(), walker->draws_done()) <= std::pair(frame, draw) &&
           frame <= std::min(parked.last_frame, walker->frame() + frames_ahead) &&
           (walker->frame() == frame || !walker->has_spelled_out_lists());
  };
  // Whatever goes wrong, a walker that was stopped halfway is not used again.
  Parked parked = std::exchange(walker_, {});
  if (!serves(parked)) parked = serves(spare_) ? std::exchange(spare_, {}) : reach(frame);
  Walker& walker = *parked.walker;
  try {
    const Turn turn(walker);
    while (walker.frame() < frame) {
      walker.finish_frame();
      if (progress_) progress_(walker.frame());
    }
    if (!work(walker)) return;
  } catch (const Damage& damage) {
    throw seeker_.trace().damage_in(walker.frame(), damage.what());
  }
  walker_ = std::move(parked);
}

void Stepper::open_frame(std::uint64_t frame) {
  if (outline_ && outline_->frame == frame) return;
  seeker_.trace().check_frame(frame);
  outline_.reset();
  depth_scales_.clear();
  if (walker_.walker && walker_.walker->is_frame_entered() && walker_.walker->frame() == frame) walker_ = {};
  with_walker(frame, 0, [&](Walker& walker) {
    replay::Stage& stage = walker.player().stage();
    auto outline = std::make_shared<FrameOutline>(FrameOutline{frame});
    DepthScales scales;
    const Call presenting = walker.survey([&](const Draw& draw) {
      outline->draws.push_back(draw.summary);
      depth_scales_.push_back(scales.after_draw(walker));
    });
    stage.with_surface(first_word(presenting), [&] {
      const driver::Target target = replay::window_target(stage, replay::side_presented_by(presenting));
      View view = read_view(walker, target);
      view.depth_scale = scales.of_window();
      presented_ = std::make_shared<View>(std::move(view));
    });
    walker.finish_frame();
    outline_ = std::move(outline);
    return true;
  });
}

std::shared_ptr<const FrameOutline> Stepper::outline(std::uint64_t frame) {
  open_frame(frame);
  return outline_;
}

std::shared_ptr<const View> Stepper::view(std::uint64_t frame, Position position) {
  open_frame(frame);
  if (!position) return presented_;
  const Step step = outline_->checked_step(position->draw, position->primitive);
  std::shared_ptr<View> view;
  with_walker(frame, step.draw, [&](Walker& walker) {
    Probe result = probe(walker, walker.walk_to(step.draw), step.primitive);
    view = std::make_shared<View>(std::move(result.view));
    return result.left_no_mark && can_reuse_after_probe_;
  });
  view->depth_scale = depth_scales_[step.draw];
  return view;
}

std::uint64_t Stepper::first_drawn_frame() {
  constexpr std::uint64_t most_tried = 10;
  for (std::uint64_t frame = 0; frame < std::min(most_tried, seeker_.trace().index().frames); ++frame) {
    if (!outline(frame)->draws.empty()) return frame;
  }
  return 0;
}

void Stepper::prepare() {
  if (outline_ && (!spare_.walker || spare_.walker->frame() != outline_->frame)) spare_ = reach(outline_->frame);
}

}  // namespace glreel::analysis
