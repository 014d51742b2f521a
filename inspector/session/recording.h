// `glreel record`, run for the start screen.
#pragma once

#include <filesystem>

#include "inspector/session/child.h"

namespace glreel::session {

/// In the current folder, with a number after the stem if that is needed to replace nothing.
std::filesystem::path free_file_name(const std::string& stem, const std::string& extension);

class Recording {
 public:
  /// The command is read by the shell, unless all of it is the path of a file.
  explicit Recording(const std::string& command);

  [[nodiscard]] const std::filesystem::path& trace() const { return trace_; }
  [[nodiscard]] bool is_running() { return !child_->poll(); }
  /// Asks the program to end, which finishes the trace.
  void stop() const;
  /// The end of what the program and the recorder have printed.
  [[nodiscard]] std::string output() const;

 private:
  std::filesystem::path trace_;
  Descriptor output_;
  std::optional<Child> child_;
};

}  // namespace glreel::session
