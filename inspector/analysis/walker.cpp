#include "inspector/analysis/walker.h"

#include "driver/gl_api.h"
#include "inspector/analysis/issue.h"
#include "schema/limits.h"

namespace glreel::analysis {
namespace {

/// GL_MAX_LIST_NESTING of Mesa and of NVIDIA's driver, and the least that GL allows.
constexpr std::size_t deepest_nesting = 64;

bool calls_lists(Call call) { return call.command() == Command::glCallList || call.command() == Command::glCallLists; }

[[noreturn]] void throw_unfinished() { throw Damage("the trace ends inside the frame"); }

}  // namespace

void Walker::execute(Call call) {
  player_.execute(call);
  lists_.observe(call);
}

void Walker::execute_unless_surveying(Call call) {
  if (is_surveying_) return;
  if (call.command() == Command::glPushMatrix) stacks_.note_push();
  const replay::Context* before = player_.stage().binding().context.get();
  execute(call);
  if (player_.stage().binding().context.get() != before) stacks_.forget();
}

Call Walker::survey(const std::function<void(const Draw&)>& visit) {
  is_surveying_ = true;
  for (; peek(); draw_.reset()) visit(*draw_);
  is_surveying_ = false;
  return *presenting_;
}

void Walker::finish_frame() {
  if (is_frame_entered_) {
    while (peek()) advance();
  } else {
    presenting_ = stream_.for_each_until_frame_end([this](Call call) { execute(call); });
  }
  if (!presenting_) throw_unfinished();
  player_.execute(*presenting_);
  presenting_.reset();
  stacks_.forget();
  is_frame_entered_ = false;
  draws_done_ = listed_calls_ = 0;
  ++frame_;
}

const Draw* Walker::peek() {
  is_frame_entered_ = true;
  while (!draw_ && !presenting_) {
    const Call call = next_call();
    if (ends_frame(call.command())) {
      presenting_ = call;
    } else if (call.command() == Command::glBegin ||
               has_trait(call.command(), trait::rectangle | trait::array_draw | trait::other_draw)) {
      start_draw(call);
    } else {
      execute_unless_surveying(call);
    }
  }
  return draw_ ? &*draw_ : nullptr;
}

void Walker::advance() {
  issue(player_, *draw_);
  draw_.reset();
  ++draws_done_;
}

/// The next call that GL executes, with lists spelled out.
Call Walker::next_call() {
  while (true) {
    auto call = next_listed_call();
    if (!call) {
      call = stream_.next();
      if (!call) throw_unfinished();
      if (compiles(*call)) continue;
      // Before the lists can change it. Inside a block GL does not answer, and the last answer stands.
      if (calls_lists(*call)) gl::GetIntegerv(GL_LIST_BASE, &list_base_);
      if (is_surveying_ && !ends_frame(call->command())) execute(*call);
    }
    if (call->command() == Command::glListBase) list_base_ = static_cast<GLint>(first_word(*call));
    if (!calls_lists(*call)) return *call;
    enter_lists(DisplayLists::called_by(*call, list_base_));
  }
}

std::optional<Call> Walker::next_listed_call() {
  while (!list_runs_.empty()) {
    if (++listed_calls_ > limits::listed_calls) throw Damage("a frame's display lists run more calls than the limit");
    ListRun& run = list_runs_.back();
    if (!run.rest.empty()) {
      ++run.position;
      return run.rest.take_first();
    }
    if (run.names.empty()) {
      list_runs_.pop_back();
      continue;
    }
    run.name = run.names.back();
    run.names.pop_back();
    run.list = lists_.find(run.name);
    run.position = 0;
    if (run.list) run.rest = run.list->calls.calls();
  }
  return std::nullopt;
}

/// Deals with a call that opens a list or goes into one. A list that is compiled and executed at once is compiled
/// first and then run, because probing a draw must not end up in it.
bool Walker::compiles(Call call) {
  const GLuint open = lists_.open_list();
  if (open == 0 && call.command() == Command::glNewList) {
    ArgumentReader reader(call);
    const auto name = reader.value<GLuint>();
    const auto mode = reader.value<GLenum>();
    runs_open_list_ = mode == GL_COMPILE_AND_EXECUTE;
    gl::NewList(name, runs_open_list_ && !is_surveying_ ? GL_COMPILE : mode);
    lists_.observe(call);
    return true;
  }
  if (open == 0 || ends_frame(call.command())) return false;
  execute(call);
  if (call.command() == Command::glEndList && std::exchange(runs_open_list_, false)) enter_lists({open});
  return true;
}

void Walker::enter_lists(std::vector<GLuint> names) {
  has_spelled_out_lists_ |= !is_surveying_;
  std::ranges::reverse(names);
  if (list_runs_.size() < deepest_nesting) list_runs_.push_back({std::move(names)});
}

const Geometry* Walker::listed_geometry() const {
  if (list_runs_.empty()) return nullptr;
  const ListRun& run = list_runs_.back();
  const auto found = run.list->geometries.find(run.position - 1);
  return found == run.list->geometries.end() ? nullptr : &found->second;
}

void Walker::start_draw(Call call) {
  Draw& draw = draw_.emplace();
  draw.summary.call = stream_.call_number() - 1;
  for (const ListRun& run : list_runs_) draw.summary.lists.push_back(run.name);
  draw.calls.append(call);
  if (call.command() == Command::glBegin) {
    draw.geometry = {topology_for(player_.features(), first_word(call)), {{}}};
    collect_block();
  } else if (has_trait(call.command(), trait::rectangle)) {
    draw.geometry = {{GL_POLYGON}, {{0, 4}}};
  } else if (has_trait(call.command(), trait::array_draw)) {
    draw.geometry = listed_geometry() ? *listed_geometry() : geometry_of(player_, call);
  }
  draw.summarize();
}

void Walker::collect_block() {
  const GLuint thread = player_.stage().thread();
  while (true) {
    const Call call = next_call();
    if (ends_frame(call.command())) {
      presenting_ = call;
      return;
    }
    if (call.command() == Command::switchThread || player_.stage().thread() != thread) {
      execute_unless_surveying(call);
      continue;
    }
    draw_->calls.append(call);
    if (adds_vertex(call)) ++draw_->geometry.runs[0].count;
    if (call.command() != Command::glEnd) continue;
    if (const Geometry* listed = listed_geometry()) draw_->geometry.arrays = listed->arrays;
    return;
  }
}

}  // namespace glreel::analysis
