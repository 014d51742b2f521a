// Where a trace is chosen, or a program recorded.
#pragma once

#include "inspector/session/recording.h"
#include "inspector/ui/settings.h"

namespace glreel::ui {

class StartScreen {
 public:
  /// Fills the window. Returns the trace to open. `failure` says why the last could not be.
  std::optional<std::filesystem::path> show(Settings& settings, const std::string& failure);
  /// Reads the folder again, and puts the cursor in the path.
  void refresh() { listed_.reset(); }

 private:
  void show_opening(const Settings& settings);
  void show_folder();
  void show_recording(Settings& settings);
  void choose(const std::filesystem::path& path);

  std::string typed_;
  bool wants_focus_ = false;
  std::filesystem::path folder_ = ".";
  std::optional<std::vector<std::filesystem::directory_entry>> listed_;
  std::optional<session::Recording> recording_;
  std::string recorder_output_;
  std::optional<std::filesystem::path> chosen_;
};

}  // namespace glreel::ui
