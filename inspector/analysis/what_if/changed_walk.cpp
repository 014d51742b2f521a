#include "inspector/analysis/what_if/changed_walk.h"

#include <glm/gtc/matrix_transform.hpp>

#include "driver/queries.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/what_if/depth_bits.h"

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

}  // namespace

ChangedWalk::ChangedWalk(Walker& walker, WhatIf what_if, WhatIfOutcome& outcome)
    : walker_(walker), what_if_(std::move(what_if)), outcome_(outcome) {
  walker.set_observer(this);
}

ChangedWalk::~ChangedWalk() { walker_.set_observer(nullptr); }

bool ChangedWalk::leaves_out(Origin origin) const {
  return what_if_.skipped_calls.contains(origin.call) || what_if_.skipped_calls.contains(origin.compiled);
}

void ChangedWalk::play_frame() {
  cleared_.clear();
  while (const Draw* draw = walker_.peek()) {
    take_draw(*draw);
    if (auto due = moved_.extract(walker_.draws_done() - 1)) due.mapped().flush(*watcher_);
  }
  flush_all();
  if (walker_.draws_done() >= outcome_.most_draws) outcome_.fullest_frame = walker_.frame();
  outcome_.most_draws = std::max(outcome_.most_draws, walker_.draws_done());
}

void ChangedWalk::flush_all() {
  for (auto& moved : std::exchange(moved_, {})) moved.second.flush(*watcher_);
  postponed_.flush(*watcher_);
}

void ChangedWalk::edit_uniforms(StateChanges& changes) {
  for (const UniformEdit& edit : what_if_.uniforms) {
    if (edit.draw && *edit.draw != walker_.draws_done()) continue;
    for (const Program* program : walker_.programs().in_use()) {
      const auto uniform = std::ranges::find(program->uniforms, edit.name, &Uniform::name);
      if (uniform == program->uniforms.end() ||
          program->name != walker_.player().names(Namespace::program).to_driver(edit.program))
        continue;
      const driver::Features& features = walker_.features();
      changes.on_undo([&features, program, uniform, before = read_uniform(features, *program, *uniform)] {
        write_uniform(features, *program, *uniform, before);
      });
      write_uniform(features, *program, *uniform, edit.values);
    }
  }
}

void ChangedWalk::run(Call call, Origin origin, const std::function<void()>& execute) {
  if (leaves_out(origin) && !is_event(call.command())) return;
  if (ends_pass(call)) flush_all();
  const Family family = family_of(call.command());
  family == Family::clear || family == Family::clear_buffer ? clear(call, origin, execute)
                                                            : watcher_->run(call, origin, execute);
}

void ChangedWalk::prepare_depth() {
  const bool is_new = what_if_.depth_bits && attach_missing_depth(walker_.player(), *what_if_.depth_bits);
  const bool is_due = what_if_.clears_depth == true && cleared_.insert(name_of_target(walker_.player().stage())).second;
  if (is_new || is_due) clear_depth(what_if_.depth_clear_value);
}

void ChangedWalk::clear_depth(std::optional<float> value) {
  StateChanges changes;
  changes.set_enabled(GL_SCISSOR_TEST, false);
  changes.set_integer(GL_DEPTH_WRITEMASK, GL_TRUE, gl::DepthMask);
  if (value) changes.set_float(GL_DEPTH_CLEAR_VALUE, *value, gl::ClearDepthf);
  watcher_->watch_depth_clear();
  gl::Clear(GL_DEPTH_BUFFER_BIT);
}

void ChangedWalk::clear(Call call, Origin origin, const std::function<void()>& execute) {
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
bool ChangedWalk::is_overlay(const Draw& draw) {
  if (!postponed_.are_all_in_perspective() || driver::is_enabled(GL_DEPTH_TEST)) return false;
  return std::ranges::all_of(read_positions(walker_, draw).clip, [](glm::vec4 clip) { return clip.w == 1; });
}

void ChangedWalk::change_projection(const Draw& draw, const DrawOverride& change, StateChanges& changes) {
  outcome_.wants_projection = true;
  const auto camera = find_camera(
      walker_, walker_.programs().in_use().empty() ? std::vector<glm::vec4>() : read_positions(walker_, draw).clip);
  const auto projection = camera ? camera->projection() : std::nullopt;
  // Unless it is chosen by its number, what is flat keeps its planes: it is mostly a display, at distance 0.
  const auto is_chosen = [&](const DrawOverride& each) {
    return each.changes_projection() && each.draws.contains(walker_.draws_done());
  };
  if (!projection || (!projection->is_perspective && !driver::is_enabled(GL_DEPTH_TEST) &&
                      std::ranges::none_of(what_if_.overrides, is_chosen)))
    return;
  const glm::mat4 matrix = change.near_plane || change.far_plane
                               ? with_planes(camera->matrix, camera->mapping, change.near_plane, change.far_plane)
                               : camera->matrix;
  replace_matrix(walker_, *camera, glm::scale(glm::mat4(1), {change.stretch.value_or(1), 1, 1}) * matrix, changes);
  outcome_.has_changed_projection = true;
}

void ChangedWalk::draw_in_steps(const Draw& draw, std::array<float, 2> offset,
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
      override_state(walker_.features(), {.polygon_offset = std::array{offset[0] * times, offset[1] * times}}, changes);
    const Draw part = end - first == count ? draw : part_of(draw, first, end - first);
    watcher_->watch(part);
    issue_again(walker_.player(), part);
  }
  walker_.advance_without_drawing();
}

void ChangedWalk::take_draw(const Draw& draw) {
  DrawOverride change = what_if_.override_for(walker_.draws_done());
  const auto stepped_offset =
      what_if_.offset_steps.empty() ? std::nullopt : std::exchange(change.polygon_offset, std::nullopt);
  if (leaves_out(draw.summary.origin)) return walker_.drop();
  if (change.is_drawn == false) return walker_.advance_without_drawing();
  if (what_if_.depth_bits || what_if_.clears_depth) prepare_depth();
  if (!change.order && !postponed_.empty() && is_overlay(draw)) postponed_.flush(*watcher_);
  if (change.clears_depth) clear_depth(change.depth_clear_value);
  StateChanges changes;
  edit_uniforms(changes);
  if (change.changes_projection()) change_projection(draw, change, changes);
  edited_programs_.substitute(changes);
  override_state(walker_.features(), change, changes);
  if (what_if_.depth_bits == 0) changes.set_enabled(GL_DEPTH_TEST, false);
  if (stepped_offset && what_if_.offset_steps.contains(walker_.draws_done()))
    return draw_in_steps(draw, *stepped_offset, what_if_.offset_steps.at(walker_.draws_done()));
  if ((!change.order && !(change.after > walker_.draws_done())) || draw.geometry.is_opaque) {
    watcher_->watch(draw);
    return walker_.advance();
  }
  PostponedDraws& queue = change.order ? postponed_ : moved_.try_emplace(*change.after, walker_).first->second;
  queue.add(draw, change.order.value_or(DrawOrder::last));
  walker_.advance_without_drawing();
}

}  // namespace glreel::analysis
