#include "inspector/analysis/stepper.h"

#include <map>

#include "replay/targets.h"

namespace glreel::analysis {
namespace {

/// Walkers take turns on the platform.
class Turn {
 public:
  explicit Turn(Walker& walker) : stage_(walker.player().stage()) { stage_.resume(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { stage_.release(); }

 private:
  replay::Stage& stage_;
};

/// The projection that each depth buffer was filled with, so far in a frame.
class DepthScales {
 public:
  std::optional<DepthScale> after_draw(const replay::Stage& stage) {
    const driver::Features& features = stage.context().features;
    const GLuint framebuffer = features.since(30, 30) ? driver::get_integer(GL_DRAW_FRAMEBUFFER_BINDING) : 0;
    auto& known = scales_[framebuffer == stage.context().window_framebuffer() ? 0 : framebuffer];
    const OrderState state = read_order_state();
    if (!state.tests_depth || !state.writes_depth) return known;
    // An overlay that is drawn last must not change the meaning of the scene under it.
    const auto scale = read_depth_scale(features);
    if (scale && (scale->is_perspective || !known || !known->is_perspective)) known = scale;
    return known;
  }
  std::optional<DepthScale> of_window() { return scales_[0]; }

 private:
  std::map<GLuint, std::optional<DepthScale>> scales_;
};

}  // namespace

Stepper::Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, Progress progress)
    : trace_(trace), platform_(platform), notify_(std::move(notify)), progress_(std::move(progress)) {
  for (const auto& used : trace.index().commands) {
    const auto command = find_command(used->name);
    if (command && has_trait(*command, trait::side_effects)) can_reuse_after_probe_ = false;
  }
}

void Stepper::with_walker(std::uint64_t frame, std::size_t draw, const std::function<bool(Walker&)>& work) {
  const auto wanted = std::pair(frame, draw);
  // Whatever goes wrong, a walker that was stopped halfway is not used again.
  std::unique_ptr<Walker> walker = std::move(walker_);
  if (walker && std::pair(walker->frame(), walker->draws_done()) > wanted) walker.reset();
  if (walker && walker->frame() < frame && walker->has_spelled_out_lists()) walker.reset();
  if (spare_ && spare_->frame() > frame) spare_.reset();
  if (!walker) walker = spare_ ? std::move(spare_) : std::make_unique<Walker>(trace_, platform_, notify_);
  try {
    const Turn turn(*walker);
    while (walker->frame() < frame) {
      walker->finish_frame();
      if (progress_) progress_(walker->frame());
    }
    if (!work(*walker)) return;
  } catch (const Damage& damage) {
    throw trace_.damage_in(walker->frame(), damage.what());
  }
  walker_ = std::move(walker);
}

void Stepper::open_frame(std::uint64_t frame) {
  if (outline_ && outline_->frame == frame) return;
  trace_.check_frame(frame);
  outline_.reset();
  depth_scales_.clear();
  if (walker_ && walker_->is_frame_entered() && walker_->frame() == frame) walker_.reset();
  with_walker(frame, 0, [&](Walker& walker) {
    replay::Stage& stage = walker.player().stage();
    auto outline = std::make_shared<FrameOutline>(FrameOutline{frame});
    DepthScales scales;
    const Call presenting = walker.survey([&](const Draw& draw) {
      outline->draws.push_back(draw.summary);
      depth_scales_.push_back(scales.after_draw(stage));
    });
    stage.with_surface(first_word(presenting), [&] {
      const driver::Target target = replay::window_target(stage, replay::side_presented_by(presenting));
      View view = read_view(stage.context().features, target, {});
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
    while (walker.peek() && walker.draws_done() < step.draw) walker.advance();
    if (!walker.peek()) throw Damage("a frame differs from one replay to the next");
    Probe result = probe(walker.player(), walker.stacks(), *walker.peek(), step.primitive);
    view = std::make_shared<View>(std::move(result.view));
    return result.left_no_mark && can_reuse_after_probe_;
  });
  view->depth_scale = depth_scales_[step.draw];
  return view;
}

std::uint64_t Stepper::first_drawn_frame() {
  constexpr std::uint64_t most_tried = 10;
  for (std::uint64_t frame = 0; frame < std::min(most_tried, trace_.index().frames); ++frame) {
    if (!outline(frame)->draws.empty()) return frame;
  }
  return 0;
}

bool Stepper::prepare() {
  if (!outline_ || (spare_ && spare_->frame() == outline_->frame)) return false;
  std::unique_ptr<Walker> spare = std::move(spare_);
  if (!spare || spare->frame() > outline_->frame) {
    spare = std::make_unique<Walker>(trace_, platform_, notify_);
  } else {
    const Turn turn(*spare);
    spare->finish_frame();
  }
  spare_ = std::move(spare);
  return true;
}

}  // namespace glreel::analysis
