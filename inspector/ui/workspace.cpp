#include "inspector/ui/workspace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inspector/ui/kit/screen.h"
#include "inspector/ui/names.h"
#include "schema/call_printer.h"
#include "schema/error.h"

namespace glreel::ui {
namespace {

using namespace session;
using namespace std::chrono_literals;

constexpr auto time_to_settle = 250ms;

std::string suffix_for(std::optional<std::size_t> draw) { return draw ? fmt::format("@{}", *draw) : ""; }

bool is_setting(const std::string& setting, const std::string& name, std::optional<std::size_t> draw) {
  return setting.starts_with(name + "=") &&
         setting.substr(std::min(setting.find('@'), setting.size())) == suffix_for(draw);
}

[[noreturn]] void rethrow(const Failure& failure) {
  if (failure.is_damage) throw Damage(failure.message);
  throw Error(failure.message);
}

}  // namespace

Workspace::Workspace(const Start& start, Settings& settings, const std::function<void()>& wake)
    : file(start.file),
      settings(settings),
      frames(file, Worker::Priority::normal, wake),
      film(file, Worker::Priority::idle, wake),
      doctor(file, Worker::Priority::idle, wake),
      start_(start),
      frame_(start.frame) {
  if (start.pixel) settings.panel = SidePanel::pixel;
  for (const std::string& name : start.shown) show_by_name(name);
  for (const std::string& setting : start.settings) analysis::WhatIf().set(setting);
  changes.settings = start.settings;
}

void Workspace::show_by_name(const std::string& name) {
  bool is_known = strcasecmp(name.c_str(), "fix") == 0;
  shows_fix |= is_known;
  const auto look_in = [&]<typename Choice>(const auto& names, Choice& choice) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (strcasecmp(name.c_str(), names[index].option) != 0 && strcasecmp(name.c_str(), names[index].label) != 0)
        continue;
      choice = static_cast<Choice>(index);
      is_known = true;
    }
  };
  look_in(view_names, settings.view);
  look_in(panel_names, settings.panel);
  look_in(overlay_names, overlay);
  look_in(space_names, space);
  look_in(comparison_names, comparison);
  if (!is_known) throw Error(fmt::format("--show knows no {:?}; choose from {}", name, fmt::join(shown_names(), ", ")));
}

void Workspace::start_round() {
  for (Worker* worker : {&frames, &film, &doctor}) worker->start_round();
  const auto about_trace = frames.ask(TraceQuery{});
  if (about_trace.failure) rethrow(*about_trace.failure);
  info = about_trace.answer;
  is_waiting_ = true;
  ask_for_tree();
  if (tree) ask_about_frame();
  if (view.answer || !failure.empty() || view.failure) ask_for_diagnosis();
  if (playing) play_on();
  is_waiting_ = (start_.finding || frames.work()) && failure.empty();
  if (!is_settled()) screen().wake_in(std::chrono::duration<double>(moved_at_ + time_to_settle - Clock::now()).count());
}

void Workspace::end_round() {
  // A long seek is not worth finishing for a frame that the user has left, unless it is on the way.
  constexpr std::uint64_t close_by = 16;
  const auto* seek = frames.work() ? std::get_if<TreeQuery>(frames.work()) : nullptr;
  if (seek && seek->frame && frame_ && *frame_ - *seek->frame > close_by && frames.seconds_at_work() > 0.4)
    frames.stop();
  for (Worker* worker : {&frames, &film, &doctor}) worker->end_round();
  // A software renderer needs every core to follow the keys.
  for (Worker* worker : {&film, &doctor}) worker->set_paused(!is_settled() && !playing);
  // Their memory is better spent elsewhere.
  if (!doctor.work()) doctor.stop();
  if (!film.work() && !playing) film.stop();
}

void Workspace::ask_for_tree() {
  if (tree && frame_ == frame()) return;
  const auto asked = frames.ask(TreeQuery{frame_});
  if (asked.failure && !tree && !frames.crash() && !asked.failure->is_damage && !asked.failure->is_cancelled)
    rethrow(*asked.failure);
  if (asked.failure) {
    failure = fmt::format("Frame {} is not shown: {}.", frame_.value_or(0), asked.failure->message);
    if (tree) frame_ = frame();
  }
  if (!asked.is_fresh) return;
  const std::shared_ptr<const FrameTree> before = std::exchange(tree, asked.answer);
  frame_ = frame();
  failure.clear();
  if (!before || chosen_target >= tree->targets.size()) chosen_target.reset();
  if (picked && picked->target >= tree->targets.size()) picked.reset();
  arrive();
}

void Workspace::arrive() {
  const analysis::FrameOutline& outline = tree->outline;
  if (start_.draw || start_.primitive) {
    reveals_primitive = start_.primitive.has_value();
    arrival_ = {outline.checked_step(std::exchange(start_.draw, {}).value_or(0), std::exchange(start_.primitive, {}))};
  }
  if (!followed) cited.reset();
  moment = std::exchange(arrival_, std::nullopt).value_or(moment);
  ++moves;
  if (moment.other >= tree->other_nodes.size() || (moment.position && moment.position->draw >= outline.draws()))
    moment = {};
  if (moment.other) moment = tree->nodes[tree->other_nodes[*moment.other]].moment;
  if (moment.position)
    moment.position->primitive = std::min(moment.position->primitive, outline.end_of(moment.position->draw).primitive);
}

void Workspace::ask_about_frame() {
  // A finding's pixels are those of the frame as it is presented.
  view = frames.ask(finding() ? ViewQuery{frame()} : ViewQuery{frame(), moment, chosen_target, color_buffer});
  trial = changes.size() > 0 && view.is_fresh ? frames.ask(TrialQuery{frame(), view.answer->target, changes}) : trial;
  if (changes.size() == 0) trial = {};
  if (start_.pixel && view.is_fresh) pick_start_pixel();
  if (picked) picked->frame = frame();
  stories = picked && (settings.panel == SidePanel::pixel || cites_pixel_) ? frames.ask(*picked)
                                                                           : (picked ? stories : decltype(stories){});
  if (!cites_pixel_ || !stories.is_fresh) return;
  cites_pixel_ = false;
  const PixelStory& story = stories.answer->stories.back();
  if (story.seen) cited = story.events[*story.seen].citation;
}

void Workspace::pick_start_pixel() {
  const auto [x, y] = *std::exchange(start_.pixel, std::nullopt);
  const driver::Target& target = view.answer->view.target;
  if (x >= target.width || y >= target.height)
    throw Error(fmt::format("there is no pixel {},{}; choose one from 0,0 to {},{}", x, y, target.width - 1,
                            target.height - 1));
  const SidePanel panel = settings.panel;
  pick({x, y});
  settings.panel = panel;
  cites_pixel_ = !moment.position;
}

void Workspace::ask_for_diagnosis() {
  const auto before = diagnosis.answer;
  diagnosis = doctor.ask(DiagnosisQuery{diagnosed_frame});
  if (diagnosis.answer != before) followed.reset();
  if (!diagnosis.is_fresh && !diagnosis.failure) return;
  const auto wanted = std::exchange(start_.finding, std::nullopt);
  if (wanted && diagnosis.failure) rethrow(*diagnosis.failure);
  if (wanted && *wanted >= diagnosis.answer->findings.size())
    throw Error(fmt::format("there is no finding {}; the trace has {}, counted from 0", *wanted,
                            diagnosis.answer->findings.size()));
  const bool wants_fix = shows_fix;
  if (wanted) follow(*wanted);
  shows_fix = wants_fix;
}

void Workspace::play_on() {
  constexpr auto frame_time = 33ms;
  still = film.ask(StillQuery{*playing});
  if (still.failure) screen().tell(fmt::format("Frame {} cannot be played: {}", *playing, still.failure->message));
  if (still.failure || (still.is_fresh && *playing + 1 == info->frames)) return set_playing(false);
  if (!still.is_fresh) return;
  const auto left = still_shown_at_ + frame_time - Clock::now();
  if (left > 0s) return screen().wake_in(std::chrono::duration<double>(left).count());
  still_shown_at_ = Clock::now();
  film.ask(StillQuery{++*playing});
}

std::string Workspace::title() const {
  std::string title = "glreel: " + escaped(file.filename().string());
  if (!view.query) return title;
  title += fmt::format(", frame {}", playing && still.answer ? still.answer->frame : view.query->frame);
  const Moment& shown = view.query->moment;
  if (shown.position && !shown.other && !playing)
    title += fmt::format(", draw {}, primitive {}", shown.position->draw, shown.position->primitive);
  return title;
}

void Workspace::go_to_frame(std::uint64_t frame) {
  frame = std::min(frame, info->frames - 1);
  if (playing) playing = frame;
  if (playing || frame == frame_) return;
  frame_ = frame;
  followed.reset();
  arrival_.reset();
  failure.clear();
  frames.try_again();
  moved_at_ = Clock::now();
}

void Workspace::go_to(const Moment& to, bool reveals) {
  if (playing) set_playing(false);
  if (to != moment) frames.try_again();
  moment = to;
  reveals_primitive = reveals;
  cited.reset();
  followed.reset();
  ++moves;
  moved_at_ = Clock::now();
}

void Workspace::step_primitive(Heading heading, int count) {
  if (!tree) return;
  analysis::Position position = moment.position;
  // From a clear, the first step back only leaves that.
  if (moment.other && heading == Heading::back) --count;
  for (; count > 0; --count) position = tree->outline.step_primitive(position, heading);
  go_to({position}, true);
}

void Workspace::step_draw(Heading heading, int count) {
  if (!tree) return;
  analysis::Position position = moment.position;
  if (moment.other && heading == Heading::back) --count;
  for (; count > 0; --count) position = tree->outline.step_draw(position, heading);
  go_to({position});
}

void Workspace::step_frame(Heading heading, std::uint64_t count) {
  go_to_frame(heading == Heading::forward ? playhead() + count : playhead() - std::min(count, playhead()));
}

void Workspace::pick(glm::ivec2 pixel, std::optional<std::size_t> target) {
  if (!view.answer || playing) return;
  picked = {frame(), target.value_or(view.answer->target), pixel};
  settings.panel = SidePanel::pixel;
  cites_pixel_ = true;
}

void Workspace::follow(std::size_t index) {
  const Finding& chosen = diagnosis.answer->findings.at(index);
  const Moment at_draw{chosen.draw ? analysis::Position({*chosen.draw, ~std::uint64_t{0}}) : std::nullopt};
  playing.reset();
  go_to_frame(chosen.frame.value_or(info->frames - 1));
  followed = index;
  shows_fix = reveals_primitive = false;
  cited = chosen.cause;
  arrival_ = at_draw;
  if (settings.view == CentreView::stencil || settings.view == CentreView::depth) settings.view = CentreView::color;
  if (tree && frame_ == frame()) arrive();
}

void Workspace::set_playing(bool plays) {
  if (plays == playing.has_value()) return;
  const std::uint64_t shown = plays || !still.answer ? playhead() : still.answer->frame;
  still = {};
  film.try_again();
  playing = plays ? std::optional(shown + 1 < info->frames ? shown + 1 : 0) : std::nullopt;
  if (!plays) go_to_frame(shown);
  // A thumbnail far into the trace may take long.
  if (plays && film.work() && film.seconds_at_work() > 0.3) film.stop();
}

void Workspace::cancel() {
  if (frames.work()) frames.cancel();
}

bool Workspace::is_settled() const { return Clock::now() >= moved_at_ + time_to_settle; }

const Finding* Workspace::finding() const {
  if (!followed || !tree) return nullptr;
  const Finding& chosen = diagnosis.answer->findings[*followed];
  return chosen.frame.value_or(frame()) == frame() ? &chosen : nullptr;
}

std::optional<std::size_t> Workspace::draw_of(const Finding& finding) const {
  const bool is_here = tree && (finding.frame == frame() || std::ranges::count(finding.frames, frame()) > 0);
  return is_here && finding.draw && *finding.draw < tree->outline.draws() ? finding.draw : std::nullopt;
}

std::optional<Citation> Workspace::citation() const {
  if (cited || !tree || moment == Moment()) return cited;
  return tree->citation_of(
      tree->nodes[moment.other ? tree->other_nodes[*moment.other] : tree->draw_nodes[moment.position->draw]]);
}

void Workspace::set_change(const std::string& name, std::optional<std::size_t> for_draw,
                           const std::optional<std::string>& value) {
  std::erase_if(changes.settings, [&](const std::string& setting) { return is_setting(setting, name, for_draw); });
  // A later one wins, and one for a single draw should.
  if (value)
    changes.settings.insert(for_draw ? changes.settings.end() : changes.settings.begin(),
                            name + "=" + *value + suffix_for(for_draw));
  followed.reset();
  if (comparison == Comparison::original) comparison = Comparison::changed;
}

std::optional<std::string> Workspace::change(const std::string& name, std::optional<std::size_t> for_draw) const {
  const auto found = std::ranges::find_if(
      changes.settings, [&](const std::string& setting) { return is_setting(setting, name, for_draw); });
  if (found == changes.settings.end()) return std::nullopt;
  return found->substr(name.size() + 1, found->find('@') - name.size() - 1);
}

}  // namespace glreel::ui
