#include "inspector/analysis/walker.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "inspector/analysis/issue.h"
#include "replay/guard/list_guard.h"
#include "replay/seek/current_values.h"
#include "schema/limits.h"

namespace glreel::analysis {
namespace {

constexpr std::uint64_t no_limit = ~std::uint64_t{0};

bool calls_lists(Call call) { return family_of(call.command()) == Family::call_lists; }

std::atomic<std::uint64_t>* call_witness = nullptr;

void report_call(Origin origin) {
  if (call_witness) call_witness->store(origin.compiled, std::memory_order_relaxed);
}

/// The results of queries have gone to the program long ago, unless GL itself uses them.
bool uses_query_results(const fb::IndexT& index) {
  return std::ranges::any_of(index.commands, [](const auto& used) {
    return used->name.starts_with("glBeginConditionalRender") || used->name.starts_with("glGetQueryBufferObject");
  });
}

bool uses_side_effects(const fb::IndexT& index) {
  return std::ranges::any_of(index.commands, [](const auto& used) {
    const auto command = find_command(used->name);
    return command && has_trait(*command, trait::side_effects);
  });
}

}  // namespace

void check_draw(std::uint64_t frame, std::size_t draw, std::size_t count) {
  if (count == 0) throw Error(fmt::format("frame {} has no draws; choose another frame", frame));
  if (draw >= count)
    throw Error(fmt::format("frame {} has no draw {}; choose one from 0 to {}", frame, draw, count - 1));
}

Walker::Walker(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t first_used_frame,
               Logging logging)
    : Replay(trace, platform, std::move(notify), first_used_frame, replay::ContextChoice::best),
      needs_queries_(uses_query_results(trace.index())),
      has_side_effects_(uses_side_effects(trace.index())) {
  if (logging == Logging::state) log_.emplace();
}

void Walker::report_calls_to(std::atomic<std::uint64_t>& witness) { call_witness = &witness; }

void Walker::issue(Call call, Origin origin) {
  report_call(origin);
  const Family family = family_of(call.command());
  if (family == Family::program_setup) return programs_.execute(call);
  // One query of the program's would be in the way of all of the analysis's.
  if ((family == Family::begin_query || family == Family::end_query) && !needs_queries_) return;
  player().execute(call);
  lists_.observe(call, origin.compiled);
}

void Walker::execute_walked(Call call) {
  const auto execute = [this, &call] {
    if (call.command() == Command::glPushMatrix) stacks_.note_push();
    const replay::Context* before = player().stage().binding().context.get();
    const bool can_fail = log_ && before && !is_event(call.command()) && !is_in_block_;
    if (can_fail) gl::GetError();
    issue(call, origin_);
    const GLenum error = can_fail ? gl::GetError() : GL_NO_ERROR;
    if (error != GL_NO_ERROR) observer_->on_error(call, origin_, error);
    if (log_ && error == GL_NO_ERROR) log_->take(call, origin_);
    if (player().stage().binding().context.get() != before) stacks_.forget();
  };
  observer_->run(call, origin_, execute);
}

Call Walker::frame_end() const {
  if (!presenting_) throw Damage("the trace ends inside the frame");
  return *presenting_;
}

std::optional<Call> Walker::play_frame() {
  if (is_frame_entered_) {
    while (peek()) advance();
  } else {
    run_to(no_limit, 0);
  }
  return presenting_;
}

void Walker::present(Call presenting) {
  player().execute(presenting);
  start_afresh();
}

void Walker::start_afresh() {
  presenting_.reset();
  stacks_.forget();
  is_frame_entered_ = false;
  draws_done_ = listed_calls_ = 0;
}

void Walker::finish_frame() {
  play_frame();
  present(frame_end());
}

void Walker::set_mark() {
  stream().set_mark();
  mark_.emplace(Mark{log_, player().stage().thread(), has_spelled_out_lists_});
}

void Walker::drop_mark() {
  stream().drop_mark();
  mark_.reset();
}

void Walker::rewind() {
  stream().rewind();
  player().stage().switch_thread(mark_->thread);
  if (mark_->log) log_.emplace(*mark_->log);
  has_spelled_out_lists_ = mark_->has_spelled_out_lists;
  start_afresh();
}

void Walker::run_to(std::uint64_t entry, std::size_t draws) {
  is_frame_entered_ = true;
  if (stream().call_number() >= entry && stream().chunk()) return;
  while (!presenting_ && stream().call_number() < entry) {
    const auto call = stream().next();
    if (!call) return;
    const std::uint64_t number = stream().call_number() - 1;
    if (ends_frame(call->command())) presenting_ = call;
    if (!presenting_) issue(*call, {number, number});
  }
  stacks_.forget();
  draws_done_ = draws;
}

const Draw* Walker::peek() { return peek_until(no_limit); }

const Draw* Walker::peek_until(std::uint64_t last) {
  is_frame_entered_ = true;
  while (!draw_ && !presenting_) {
    const auto call = next_call(last);
    if (!call) break;
    if (ends_frame(call->command())) {
      presenting_ = call;
    } else if (call->command() == Command::glBegin ||
               has_trait(call->command(), trait::rectangle | trait::array_draw | trait::other_draw)) {
      start_draw(*call);
    } else {
      execute_walked(*call);
    }
  }
  return draw_ ? &*draw_ : nullptr;
}

const Draw& Walker::walk_to(std::size_t draw, Drawing drawing) {
  const bool passes = drawing == Drawing::passed && !needs_queries_ && !has_side_effects_;
  while (peek() && draws_done_ < draw) passes ? advance_without_drawing() : advance();
  if (draw_) return *draw_;
  std::ignore = frame_end();
  check_draw(frame(), draw, draws_done_);
  throw Damage("a frame differs from one replay to the next");
}

void Walker::advance() {
  analysis::issue(player(), *draw_);
  log_current_values();
  drop();
}

void Walker::advance_without_drawing() {
  issue_current_values(player(), *draw_);
  log_current_values();
  drop();
}

void Walker::log_current_values() {
  if (!log_ || draw_->summary.function != Command::glBegin) return;
  replay::CurrentValues values;
  auto origin = block_origins_.begin();
  for (const Call call : draw_->calls.calls()) {
    if (sets_current_value(family_of(call.command()))) values.note(call, *origin++);
  }
  values.flush([this](Call call, Origin from) { log_->take(call, from); });
}

void Walker::drop() {
  draw_.reset();
  ++draws_done_;
}

/// The next call that GL executes, with lists spelled out.
std::optional<Call> Walker::next_call(std::uint64_t last) {
  while (true) {
    auto call = next_listed_call();
    if (!call) {
      if (stream().call_number() > last && lists_.open_list() == 0) return std::nullopt;
      call = stream().next();
      if (!call) return std::nullopt;
      if (!take_recorded(*call)) continue;
    } else if (call->command() == Command::glCallLists) {
      gl::GetIntegerv(GL_LIST_BASE, &list_base_);
    }
    if (call->command() == Command::glListBase) list_base_ = static_cast<GLint>(first_word(*call));
    observer_->meet(*call, origin_);
    if (!calls_lists(*call)) return call;
    enter_lists(lists_called_by(*call, list_base_));
  }
}

/// For the call that has just come from the trace. Returns whether GL executes it.
bool Walker::take_recorded(Call call) {
  origin_ = {stream().call_number() - 1, stream().call_number() - 1};
  if (!is_in_block_ && lists_.open_list() == 0) entry_ = origin_.call;
  if (compiles(call)) return false;
  if (calls_lists(call)) player().lists().check(call);
  // Before the lists can change it. Inside a block GL does not answer, and the last answer stands.
  if (calls_lists(call) && call.command() != Command::glCallList) gl::GetIntegerv(GL_LIST_BASE, &list_base_);
  return true;
}

std::optional<Call> Walker::next_listed_call() {
  while (!list_runs_.empty()) {
    if (++listed_calls_ > limits::listed_calls) throw Damage("a frame's display lists run more calls than the limit");
    ListRun& run = list_runs_.back();
    if (!run.rest.empty()) {
      origin_.compiled = run.list->numbers[run.position++];
      return run.rest.take_first();
    }
    if (std::exchange(run.list, nullptr)) observer_->leave_list();
    if (run.names.empty()) {
      list_runs_.pop_back();
      continue;
    }
    run.name = run.names.back();
    run.names.pop_back();
    run.list = lists_.find(run.name);
    run.position = 0;
    if (!run.list) continue;
    run.rest = run.list->calls.calls();
    observer_->enter_list(run.name, run.origin);
  }
  return std::nullopt;
}

/// Deals with a call that opens a list or goes into one. A list that is compiled and executed at once is compiled
/// first and then run, because probing a draw must not end up in it.
bool Walker::compiles(Call call) {
  const GLuint open = lists_.open_list();
  if (open == 0 && call.command() == Command::glNewList) {
    const Arguments arguments(call);
    runs_open_list_ = arguments[1] == GL_COMPILE_AND_EXECUTE;
    gl::NewList(arguments[0], runs_open_list_ ? GL_COMPILE : arguments[1]);
    if (features().is_compatibility()) player().lists().note_open_list();
    lists_.observe(call, origin_.call);
    return true;
  }
  if (open == 0 || ends_frame(call.command())) return false;
  issue(call, origin_);
  if (log_ && (is_event(call.command()) || has_trait(call.command(), trait::unlisted))) log_->take(call, origin_);
  if (call.command() != Command::glEndList || !std::exchange(runs_open_list_, false)) return true;
  player().lists().check(made_up_call(std::array{call_header(number(Command::glCallList), 1), open}));
  enter_lists({open});
  return true;
}

void Walker::enter_lists(std::vector<GLuint> names) {
  if (observer_->leaves_out(origin_) && is_in_block_) return;
  has_spelled_out_lists_ = true;
  std::ranges::reverse(names);
  if (list_runs_.size() < limits::list_nesting) list_runs_.push_back({std::move(names), origin_});
}

const Geometry* Walker::listed_geometry() const {
  if (list_runs_.empty()) return nullptr;
  const ListRun& run = list_runs_.back();
  const auto found = run.list->geometries.find(run.position - 1);
  return found == run.list->geometries.end() ? nullptr : &found->second;
}

void Walker::start_draw(Call call) {
  report_call(origin_);
  Draw& draw = draw_.emplace();
  draw.summary.origin = origin_;
  for (const ListRun& run : list_runs_) draw.summary.lists.push_back(run.name);
  draw.calls.append(call);
  if (call.command() == Command::glBegin) {
    draw.geometry = {topology_for(features(), first_word(call)), {{}}};
    collect_block();
  } else if (has_trait(call.command(), trait::rectangle)) {
    draw.geometry = {{GL_POLYGON}, {{0, 4}}};
  } else {
    draw.geometry = listed_geometry() ? *listed_geometry() : geometry_of(player(), call);
  }
  draw.summarize();
}

void Walker::collect_block() {
  const GLuint thread = player().stage().thread();
  block_origins_.clear();
  for (is_in_block_ = true; is_in_block_;) {
    const auto call = next_call(no_limit);
    if (!call || ends_frame(call->command())) {
      presenting_ = call;
      break;
    }
    if (call->command() == Command::switchThread || player().stage().thread() != thread) {
      execute_walked(*call);
      continue;
    }
    is_in_block_ = call->command() != Command::glEnd;
    if (is_in_block_ && observer_->leaves_out(origin_)) continue;
    draw_->calls.append(*call);
    if (log_ && sets_current_value(family_of(call->command()))) block_origins_.push_back(origin_);
    if (adds_vertex(*call)) ++draw_->geometry.runs[0].count;
    draw_->geometry.is_evaluated |= family_of(call->command()) == Family::evaluate;
  }
  if (const Geometry* listed = is_in_block_ ? nullptr : listed_geometry()) draw_->geometry.arrays = listed->arrays;
  is_in_block_ = false;
}

}  // namespace glreel::analysis
