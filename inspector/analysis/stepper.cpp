#include "inspector/analysis/stepper.h"

#include "driver/queries.h"
#include "inspector/analysis/call_lister.h"
#include "inspector/analysis/issue.h"
#include "replay/targets.h"

namespace glreel::analysis {

Stepper::Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, replay::Progress progress)
    : OpenFrame(trace, platform, std::move(notify), 0, progress),
      progress_(std::move(progress)),
      has_lists_(uses(trace.index(), Command::glCallList) || uses(trace.index(), Command::glCallLists)) {}

void Stepper::drop_walker() {
  rewind_.reset();
  course_ = {};
  is_rewind_proven_ = is_true_ = false;
}

void Stepper::keep_spare() {
  if (!spare_.walker) spare_ = Course::set_out(seeker(), {number(), number()}, Logging::state);
}

void Stepper::set_out() {
  drop_walker();
  keep_spare();
  course_ = std::exchange(spare_, {});
  is_true_ = true;
}

void Stepper::use_walker(const std::function<void(Walker&)>& work) try {
  take_turn(*course_.walker, [&] { work(*course_.walker); });
} catch (...) {
  drop_walker();
  throw;
}

/// Lists that are run call by call may round differently, which must not carry over into another frame's picture.
bool Stepper::can_go_on_to(std::uint64_t frame) const {
  if (!course_.leads_to(frame) || frame == course_.walker->frame() || !(is_true_ || is_rewind_proven_)) return false;
  if (frame > course_.walker->frame() + 1) return !has_lists_;
  return !has_lists_ || course_.stands_alone || (outline_ && outline_->draws() == 0);
}

void Stepper::open(std::uint64_t frame) {
  if (outline_ && frame == number()) return;
  const bool goes_on = can_go_on_to(frame);
  turn_to(frame);
  outline_.reset();
  spare_ = {};
  calls_ = {};
  positions_.reset();
  latest_step_.reset();
  defaults_.clear();
  if (!goes_on) set_out();
  use_walker([&](Walker& walker) {
    if (std::exchange(is_rewind_proven_, false)) {
      rewind_->to_start();
      rewind_->skip_to_end();
    }
    if (rewind_) rewind_->give_up();
    while (walker.frame() < frame) {
      // Only a frame that is entered goes into the log.
      walker.peek();
      walker.finish_frame();
      if (progress_) progress_(walker.frame());
    }
    rewind_ = std::make_unique<Rewind>(walker);
    if (walker.has_side_effects()) rewind_->give_up();
    CallLister lister(calls_, *rewind_);
    learn_facts(walker, Counting::none, &lister);
    rewind_->end_first_walk();
    walker.player().stage().with_surface(first_word(walker.frame_end()),
                                         [this] { depth_clear_value_ = driver::get_float(GL_DEPTH_CLEAR_VALUE); });
  });
  is_true_ = true;
  outline_ = {frame};
  for (const DrawFacts& draw : facts().draws) outline_->add_draw(draw.summary.primitives);
}

void Stepper::open_first_drawn() {
  constexpr std::uint64_t most_tried = 10;
  for (std::uint64_t frame = 0; frame < std::min(most_tried, trace().index().frames); ++frame) {
    open(frame);
    if (outline_->draws() > 0) return;
  }
  open(0);
}

bool Stepper::can_rewind() {
  if (is_rewind_proven_ || !rewind_ || !rewind_->is_worth_trying()) return is_rewind_proven_;
  try {
    use_walker([this](Walker& /*walker*/) { is_rewind_proven_ = rewind_->prove(facts()); });
  } catch (const Error&) {
    // The first walk had none, so it comes of the repetition.
    is_rewind_proven_ = false;
  }
  if (!is_rewind_proven_) drop_walker();
  return is_rewind_proven_;
}

void Stepper::prepare() {
  if (outline_ && !can_rewind()) keep_spare();
}

void Stepper::wait_at_draw_before() {
  if (!is_rewind_proven_ || !latest_step_ || latest_step_->draw == 0) return;
  if (latest_step_->primitive == 0 || *latest_step_ == outline_->end_of(latest_step_->draw))
    std::ignore = values_before(latest_step_->draw - 1);
}

void Stepper::go_to_start() {
  if (is_true_ && !course_.walker->is_frame_entered()) return;
  if (!can_rewind()) return set_out();
  use_walker([this](Walker& /*walker*/) {
    // What was copied out of a target may be wrong too, until the frame has been passed once more.
    if (!is_true_ && !facts().copied.empty()) rewind_->to_start();
    rewind_->to_start();
  });
  is_true_ = true;
}

void Stepper::lend_walker(const std::function<void(Walker&)>& work, Logging /*logging*/) {
  go_to_start();
  is_true_ = false;
  use_walker(work);
}

std::vector<StateValue> Stepper::read_values(Walker& walker) const {
  std::vector<StateValue> values = read_state_values(walker.player().stage());
  if (is_rewind_proven_) rewind_->correct(values);
  return values;
}

void Stepper::at_draw(std::size_t draw, const std::function<bool(Walker&, const Draw&)>& work) {
  check_draw(number(), draw, outline_->draws());
  if (!is_true_ || course_.walker->draws_done() > draw) go_to_start();
  use_walker([&](Walker& walker) {
    if (draw == 0) values_before_.clear();
    if (walker.draws_done() < draw) {
      if (is_rewind_proven_) rewind_->skip_towards(draw - 1);
      walker.walk_to(draw - 1);
      values_before_ = read_values(walker);
    }
    is_true_ = work(walker, walker.walk_to(draw));
  });
}

void Stepper::look_at(std::size_t draw, const std::function<void(Walker&, const Draw&)>& work) {
  at_draw(draw, [&work](Walker& walker, const Draw& next) {
    work(walker, next);
    return true;
  });
}

bool Stepper::probe(Walker& walker, const std::function<void(const driver::Target&)>& work) const {
  return paint_and_restore(walker, is_rewind_proven_, work) && !walker.has_side_effects();
}

View Stepper::presented_view() {
  const replay::Picture& picture = presented();
  const Pass& pass = facts().presented;
  return {pass.target,
          picture.color,
          picture.depth,
          picture.stencil,
          stored_clear_value(picture.depth, pass.target.depth_bits, depth_clear_value_),
          facts().depth_scale_on(pass.name, facts().draws.size())};
}

View Stepper::view_after_other(std::size_t index, int color_buffer) {
  const OtherPainting& other = facts().others.at(index);
  View view;
  walk([&](Walker& walker) {
    if (other.draws_before > 0) {
      if (is_rewind_proven_) rewind_->skip_towards(other.draws_before - 1);
      walker.walk_to(other.draws_before - 1);
      walker.advance();
    }
    walker.peek_until(other.origin.call);
    view = read_view(walker.features(), replay::current_target(walker.player().stage()), color_buffer);
  });
  view.depth_scale = facts().depth_scale_on(facts().passes[other.pass].name, other.draws_before);
  return view;
}

View Stepper::view(const Moment& moment, int color_buffer) {
  if (moment.other) return view_after_other(*moment.other, color_buffer);
  if (!moment.position) return presented_view();
  const Step step = outline_->checked_step(moment.position->draw, moment.position->primitive);
  has_stepped_back_ = outline_->index_of(step) < outline_->index_of(std::exchange(latest_step_, step));
  const Positions& known = positions(step.draw);
  View view;
  at_draw(step.draw, [&](Walker& walker, const Draw& draw) {
    return probe(walker, [&](const driver::Target& target) {
      view = view_after(walker, draw, step.primitive, target, color_buffer);
    });
  });
  view.contours = contours_of(known, step.primitive, view.target.height);
  view.depth_scale = facts().depth_scale_on(facts().passes[facts().draws[step.draw].pass].name, step.draw + 1);
  return view;
}

const Positions& Stepper::positions(std::size_t draw) {
  if (!positions_ || positions_->first != draw)
    look_at(draw, [&](Walker& walker, const Draw& next) { positions_.emplace(draw, read_positions(walker, next)); });
  return positions_->second;
}

Mask Stepper::coverage(std::size_t draw, std::optional<std::uint64_t> primitive, Test first_off) {
  std::ignore = outline_->checked_step(draw, primitive);
  Mask mask;
  at_draw(draw, [&](Walker& walker, const Draw& whole) {
    return probe(walker, [&](const driver::Target& target) {
      mask = coverage_of(walker, primitive && whole.summary.primitives > 0 ? part_of(whole, *primitive) : whole, target,
                         first_off);
    });
  });
  return mask;
}

DrawState Stepper::state(std::size_t draw) {
  DrawState state;
  look_at(draw, [&](Walker& walker, const Draw& next) {
    replay::Stage& stage = walker.player().stage();
    auto& defaults = defaults_[stage.context().recorded.id];
    if (defaults.empty()) defaults = read_default_values(stage);
    state = describe_state(walker, next, read_values(walker), defaults);
  });
  return state;
}

const std::vector<StateValue>& Stepper::values_before(std::size_t draw) {
  look_at(draw, [](Walker& /*walker*/, const Draw& /*draw*/) {});
  return values_before_;
}

}  // namespace glreel::analysis
