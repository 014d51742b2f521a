#include "inspector/analysis/what_if/what_if_replay.h"

#include <glm/gtc/matrix_transform.hpp>

#include "driver/queries.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/what_if/depth_bits.h"
#include "schema/call_lookup.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

void override_state(const driver::Features& features, const DrawOverride& change, StateChanges& changes) {
  if (change.normalizes && features.has_fixed_function) changes.set_enabled(GL_NORMALIZE, *change.normalizes);
  if (change.inverts == true && !features.is_es) {
    changes.set_enabled(GL_COLOR_LOGIC_OP, true);
    changes.set_integer(GL_LOGIC_OP_MODE, GL_COPY_INVERTED, gl::LogicOp);
  }
  if (change.tests_depth) changes.set_enabled(GL_DEPTH_TEST, *change.tests_depth);
  if (change.writes_depth) changes.set_integer(GL_DEPTH_WRITEMASK, *change.writes_depth, gl::DepthMask);
  if (change.depth_function)
    changes.set_integer(GL_DEPTH_FUNC, static_cast<GLint>(*change.depth_function), gl::DepthFunc);
  if (change.front_face) changes.set_integer(GL_FRONT_FACE, static_cast<GLint>(*change.front_face), gl::FrontFace);
  if (change.culled_face) changes.set_enabled(GL_CULL_FACE, *change.culled_face != GL_NONE);
  if (change.culled_face > GL_NONE)
    changes.set_integer(GL_CULL_FACE_MODE, static_cast<GLint>(*change.culled_face), gl::CullFace);
  if (change.blends) changes.set_enabled(GL_BLEND, *change.blends);
  if (change.blend_function) {
    using driver::get_enum;
    const std::array before = {get_enum(GL_BLEND_SRC_RGB), get_enum(GL_BLEND_DST_RGB), get_enum(GL_BLEND_SRC_ALPHA),
                               get_enum(GL_BLEND_DST_ALPHA)};
    changes.on_undo([before] { std::apply(gl::BlendFuncSeparate, before); });
    std::apply(gl::BlendFunc, *change.blend_function);
  }
  if (change.polygon_offset) {
    const std::array before = {driver::get_float(GL_POLYGON_OFFSET_FACTOR), driver::get_float(GL_POLYGON_OFFSET_UNITS)};
    changes.on_undo([before] { std::apply(gl::PolygonOffset, before); });
    changes.set_enabled(GL_POLYGON_OFFSET_FILL, true);
    std::apply(gl::PolygonOffset, *change.polygon_offset);
  }
}

/// After such a call a postponed draw would land elsewhere, or be missed by what reads the target.
bool ends_pass(Call call) {
  const Family family = family_of(call.command());
  if (is_event(call.command())) return family == Family::other && call.command() != Command::clientArrays;
  return reads_framebuffer(family) || family == Family::clear || family == Family::clear_buffer ||
         family == Family::bind_framebuffer || family == Family::attach || family == Family::draw_buffers ||
         family == Family::program_setup || family == Family::destroy;
}

/// Leaving out draws of the chosen frames only takes away from what they read.
bool skips_only_draws(const Trace& trace, const NumberSet& skipped, std::uint64_t first_frame) {
  constexpr std::uint64_t most_looked_up = 1 << 12;
  if (skipped.empty()) return true;
  if (skipped.highest() - skipped.lowest() > most_looked_up) return false;
  std::set<std::uint64_t> numbers;
  for (std::uint64_t number = skipped.lowest(); number <= skipped.highest(); ++number) {
    if (skipped.contains(number)) numbers.insert(number);
  }
  return std::ranges::all_of(find_calls(trace, numbers), [=](const auto& found) {
    return found.second.frame >= first_frame && family_of(found.second.command) <= Family::draw;
  });
}

}  // namespace

WhatIfReplay::WhatIfReplay(const Trace& trace, replay::Platform& platform, replay::Notify notify,
                           std::uint64_t first_used_frame, const Experiment& experiment)
    : Walker(trace, platform, std::move(notify), first_used_frame),
      what_if_(experiment.what_if),
      changed_(experiment.changed),
      outcome_(*experiment.outcome),
      needs_stencil_(uses(trace.index(), Command::glStencilFunc) ||
                     uses(trace.index(), Command::glStencilFuncSeparate)) {
  set_observer(this);
}

bool WhatIfReplay::leaves_out(Origin origin) const {
  return what_if_.skipped_calls.contains(origin.call) || what_if_.skipped_calls.contains(origin.compiled);
}

void WhatIfReplay::issue(Call call, Origin origin) {
  const bool is_skipped = !is_event(call.command()) && (is_skipping_block_ || leaves_out(origin));
  if (is_skipped)
    is_skipping_block_ = call.command() == Command::glBegin || (is_skipping_block_ && call.command() != Command::glEnd);
  if (is_skipped ||
      (what_if_.depth_bits && execute_with_depth_bits(player(), call, *what_if_.depth_bits, needs_stencil_)))
    return;
  Walker::issue(call, origin);
}

std::optional<Call> WhatIfReplay::play_frame() {
  if (frame() < changed_.first || frame() > changed_.last) return Walker::play_frame();
  cleared_.clear();
  while (const Draw* draw = peek()) take_draw(*draw);
  postponed_.flush(*watcher_);
  if (draws_done() >= outcome_.most_draws) outcome_.fullest_frame = frame();
  outcome_.most_draws = std::max(outcome_.most_draws, draws_done());
  return presenting();
}

void WhatIfReplay::run(Call call, Origin origin, const std::function<void()>& execute) {
  if (leaves_out(origin) && !is_event(call.command())) return;
  if (ends_pass(call)) postponed_.flush(*watcher_);
  const Family family = family_of(call.command());
  family == Family::clear || family == Family::clear_buffer ? clear(call, origin, execute)
                                                            : watcher_->run(call, origin, execute);
}

void WhatIfReplay::prepare_depth() {
  const bool is_new = what_if_.depth_bits && attach_missing_depth(player(), *what_if_.depth_bits);
  const bool is_due = what_if_.clears_depth == true && cleared_.insert(name_of_target(player().stage())).second;
  if (is_new || is_due) clear_depth(what_if_.depth_clear_value);
}

void WhatIfReplay::clear_depth(std::optional<float> value) {
  StateChanges changes;
  changes.set_enabled(GL_SCISSOR_TEST, false);
  changes.set_integer(GL_DEPTH_WRITEMASK, GL_TRUE, gl::DepthMask);
  if (value) changes.set_float(GL_DEPTH_CLEAR_VALUE, *value, gl::ClearDepthf);
  watcher_->watch_depth_clear();
  gl::Clear(GL_DEPTH_BUFFER_BIT);
}

void WhatIfReplay::clear(Call call, Origin origin, const std::function<void()>& execute) {
  prepare_depth();
  if (!what_if_.clears_depth || (buffers_cleared_by(call) & GL_DEPTH_BUFFER_BIT) == 0)
    return watcher_->run(call, origin, execute);
  StateChanges changes;
  const bool has_own_value = call.command() != Command::glClear && what_if_.depth_clear_value;
  changes.set_integer(GL_DEPTH_WRITEMASK, *what_if_.clears_depth, gl::DepthMask);
  if (what_if_.depth_clear_value) changes.set_float(GL_DEPTH_CLEAR_VALUE, *what_if_.depth_clear_value, gl::ClearDepthf);
  watcher_->run(call, origin, execute);
  if (has_own_value) gl::Clear(GL_DEPTH_BUFFER_BIT);
}

/// Flat, and without a depth test: a display that is meant to lie over the scene.
bool WhatIfReplay::is_overlay(const Draw& draw) {
  if (!postponed_.are_all_in_perspective() || driver::is_enabled(GL_DEPTH_TEST)) return false;
  return std::ranges::all_of(read_positions(*this, draw).clip, [](glm::vec4 clip) { return clip.w == 1; });
}

void WhatIfReplay::change_projection(const Draw& draw, const DrawOverride& change, StateChanges& changes) {
  outcome_.wants_projection = true;
  const auto camera =
      find_camera(*this, programs().in_use().empty() ? std::vector<glm::vec4>() : read_positions(*this, draw).clip);
  const auto projection = camera ? camera->projection() : std::nullopt;
  // Unless it is chosen by its number, what is flat keeps its planes: it is mostly a display, at distance 0.
  const auto is_chosen = [&](const DrawOverride& each) {
    return each.changes_projection() && each.draws.contains(draws_done());
  };
  if (!projection || (!projection->is_perspective && !driver::is_enabled(GL_DEPTH_TEST) &&
                      std::ranges::none_of(what_if_.overrides, is_chosen)))
    return;
  const glm::mat4 matrix = change.near_plane || change.far_plane
                               ? with_planes(camera->matrix, camera->mapping, change.near_plane, change.far_plane)
                               : camera->matrix;
  replace_matrix(*this, *camera, glm::scale(glm::mat4(1), {change.stretch.value_or(1), 1, 1}) * matrix, changes);
  outcome_.has_changed_projection = true;
}

void WhatIfReplay::draw_in_steps(const Draw& draw, std::array<float, 2> offset,
                                 const std::map<std::uint64_t, int>& steps) {
  const std::uint64_t count = draw.summary.primitives;
  const bool is_divisible = draw.summary.instances == 1 && !draw.geometry.is_opaque && steps.rbegin()->first < count;
  const auto steps_of = [&](std::uint64_t primitive) {
    const auto found = is_divisible ? steps.find(primitive) : steps.begin();
    return found == steps.end() ? 0.0F : static_cast<float>(found->second);
  };
  for (std::uint64_t first = 0, end = 1; first < count; first = end++) {
    const float times = steps_of(first);
    while (end < count && steps_of(end) == times) ++end;
    StateChanges changes;
    if (times > 0)
      override_state(features(), {.polygon_offset = std::array{offset[0] * times, offset[1] * times}}, changes);
    const Draw part = end - first == count ? draw : part_of(draw, first, end - first);
    watcher_->watch(part);
    issue_again(player(), part);
  }
  advance_without_drawing();
}

void WhatIfReplay::take_draw(const Draw& draw) {
  DrawOverride change = what_if_.override_for(draws_done());
  const auto stepped_offset =
      what_if_.offset_steps.empty() ? std::nullopt : std::exchange(change.polygon_offset, std::nullopt);
  if (leaves_out(draw.summary.origin)) return drop();
  if (change.is_drawn == false) return advance_without_drawing();
  if (what_if_.depth_bits || what_if_.clears_depth) prepare_depth();
  if (!change.order && !postponed_.empty() && is_overlay(draw)) postponed_.flush(*watcher_);
  if (change.clears_depth) clear_depth(change.depth_clear_value);
  StateChanges changes;
  if (change.changes_projection()) change_projection(draw, change, changes);
  override_state(features(), change, changes);
  if (what_if_.depth_bits == 0) changes.set_enabled(GL_DEPTH_TEST, false);
  if (stepped_offset && what_if_.offset_steps.contains(draws_done()))
    return draw_in_steps(draw, *stepped_offset, what_if_.offset_steps.at(draws_done()));
  if (!change.order || draw.geometry.is_opaque) {
    watcher_->watch(draw);
    return advance();
  }
  postponed_.add(draw, *change.order);
  advance_without_drawing();
}

std::unique_ptr<WhatIfReplay> reach_with_changes(replay::Seeker& seeker, FrameRange reached,
                                                 const Experiment& experiment) {
  const WhatIf& what_if = experiment.what_if;
  if (what_if.clears_depth == false || !skips_only_draws(seeker.trace(), what_if.skipped_calls, reached.first))
    seeker.avoid_shortcuts(reached);
  return seeker.reach<WhatIfReplay>(reached, experiment);
}

}  // namespace glreel::analysis
