#include "inspector/ui/shell.h"

#include "schema/error.h"

namespace glreel::ui {

using namespace std::chrono_literals;

Shell::Shell(const Start& start, Settings& settings, std::function<void()> wake)
    : settings_(settings), wake_(std::move(wake)) {
  if (start.file.empty()) return;
  if (start.shows_errors) {
    next_ = start;
    return;
  }
  open(start);
  // A bad file is reported before a window flashes up.
  for (const auto limit = session::Clock::now() + 500ms; !workspace_->info && session::Clock::now() < limit;) {
    workspace_->frames.wait_until(limit);
    workspace_->start_round();
    workspace_->end_round();
  }
}

void Shell::open(const Start& start) {
  inspector_.reset();
  workspace_.reset();
  workspace_ = std::make_unique<Workspace>(start, settings_, wake_);
  failure_.clear();
  is_remembered_ = shows_start_screen_ = false;
}

void Shell::start_round() try {
  if (next_) {
    is_first_trace_ = false;
    open(*std::exchange(next_, std::nullopt));
  }
  if (!workspace_) return;
  workspace_->start_round();
  if (workspace_->info && !std::exchange(is_remembered_, true)) settings_.add_recent(workspace_->file);
} catch (const Error& error) {
  if (is_first_trace_) throw;
  failure_ = error.what();
  inspector_.reset();
  workspace_.reset();
  start_screen_.refresh();
}

void Shell::act(ShellAction action) {
  constexpr float zoom_step = 1.125F;
  switch (action) {
    case ShellAction::help: shows_help_ = !shows_help_; break;
    case ShellAction::open:
      shows_start_screen_ = true;
      start_screen_.refresh();
      break;
    case ShellAction::reload:
      if (workspace_) next_ = {workspace_->file};
      break;
    case ShellAction::save_pane:
      screen().capture = pointed_pane_.value_or(Screen::Capture{{{0, 0}, ImGui::GetIO().DisplaySize}, "window"});
      break;
    case ShellAction::larger: settings_.zoom *= zoom_step; break;
    case ShellAction::smaller: settings_.zoom /= zoom_step; break;
    case ShellAction::quit: wants_to_quit_ = true; break;
    case ShellAction::escape:
      if (std::exchange(shows_help_, false) || std::exchange(shows_start_screen_, false) || !workspace_) break;
      workspace_->frames.work() ? workspace_->cancel() : workspace_->followed.reset();
      break;
  }
}

void Shell::take_keys() {
  for (const KeyPress key : std::exchange(keys_, {})) {
    const auto asked = take_key(key, shows_start_screen_ ? nullptr : workspace_.get());
    if (const auto* action = std::get_if<ShellAction>(&asked)) act(*action);
    if (const auto* request = std::get_if<Request>(&asked); request && inspector_) inspector_->take(*request);
  }
}

void Shell::show_help() {
  if (!shows_help_) return;
  ImGui::SetNextWindowPos(Point(Point(ImGui::GetIO().DisplaySize) / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Point(em(), em()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color::backdrop);
  ImGui::Begin("help", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  screen().pane = "help";
  heading("Keys", "Point at anything to have it explained. A click closes this.");
  ImGui::Spacing();
  show_key_help();
  shows_help_ = ImGui::IsWindowAppearing() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  ImGui::End();
  screen().pane.clear();
}

void Shell::show() {
  // Before the round starts, so that it asks for what they lead to.
  take_keys();
  start_round();
  if (!workspace_ || shows_start_screen_) {
    if (const auto chosen = start_screen_.show(settings_, workspace_ ? "" : failure_)) next_ = {*chosen};
    ImGui::SetCursorScreenPos(Point(em(), em()));
    if (workspace_ && button("Back", "To the open trace (Escape)", Flow::new_line)) shows_start_screen_ = false;
  } else {
    if (!inspector_) inspector_.emplace();
    if (const auto action = inspector_->show(*workspace_)) act(*action);
  }
  show_help();
  pointed_pane_ = screen().pane_under_mouse;
  if (workspace_) workspace_->end_round();
  if (next_) screen().wake_in(0);
}

}  // namespace glreel::ui
