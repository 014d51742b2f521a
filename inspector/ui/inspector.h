// One open trace: where the user is in it, and the layout of the panels.
#pragma once

#include "inspector/ui/buffer_panels.h"
#include "inspector/ui/worker.h"

namespace glreel::ui {

enum class Key : std::uint8_t { left, right, up, down, page_up, page_down, home, end, outline };

class Inspector {
 public:
  /// Throws Error if the file cannot be opened, or lacks the frame.
  Inspector(const std::filesystem::path& file, replay::Platform& platform, const Request& start,
            std::optional<glm::ivec2> pixel, std::function<void()> wake);

  void press(Key key);
  /// Inside a window of Dear ImGui's. Throws if the very first request could not be answered.
  void show();
  void wait_until_answered() { worker_.wait_until_answered(); }
  [[nodiscard]] bool is_busy() { return worker_.progress().has_value(); }
  /// The file, and the step that is on screen.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const Trace& trace() const { return trace_; }

 private:
  void take_answer();
  void go_to(std::uint64_t frame, analysis::Position position);
  /// Null while the worker has not got to the frame that the user is in.
  [[nodiscard]] const analysis::FrameOutline* outline() const;
  void show_panels(analysis::Position& position);
  void show_status();

  Trace trace_;
  std::optional<glm::ivec2> start_pixel_;
  // Where the user is, which may be ahead of what is shown.
  std::uint64_t frame_ = 0;
  analysis::Position position_;
  int frames_to_scroll_ = 0;
  Answer shown_;
  std::string failure_;
  BufferPanels buffers_;
  Worker worker_;
};

}  // namespace glreel::ui
