// All that fills the window: the start screen or an open trace, and the help over it.
#pragma once

#include "inspector/ui/inspector.h"
#include "inspector/ui/start_screen.h"

namespace glreel::ui {

class Shell {
 public:
  /// It needs no GL context yet, so that the worker gets going while the window is made. Throws Error, if that is soon
  /// known, for a file that cannot be opened.
  Shell(const Start& start, Settings& settings, std::function<void()> wake);

  void press(KeyPress key) { keys_.push_back(key); }
  void open(const std::filesystem::path& file) { next_ = {file}; }
  /// One round, inside a window of Dear ImGui's. Throws Error if the start cannot be shown.
  void show();
  /// While the GL context is still there.
  void close_panels() { inspector_.reset(); }

  /// Null on the start screen.
  Workspace* workspace() { return workspace_.get(); }
  [[nodiscard]] std::string title() const { return workspace_ ? workspace_->title() : "glreel"; }
  [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }

 private:
  void open(const Start& start);
  void start_round();
  void take_keys();
  void act(ShellAction action);
  void show_help();

  Settings& settings_;
  std::function<void()> wake_;
  std::unique_ptr<Workspace> workspace_;
  std::optional<Inspector> inspector_;
  StartScreen start_screen_;
  std::vector<KeyPress> keys_;
  std::optional<Start> next_;
  std::string failure_;
  std::optional<Screen::Capture> pointed_pane_;
  bool is_first_trace_ = true;  // whose failure ends the program
  bool is_remembered_ = false;
  bool shows_start_screen_ = false;
  bool shows_help_ = false;
  bool wants_to_quit_ = false;
};

}  // namespace glreel::ui
