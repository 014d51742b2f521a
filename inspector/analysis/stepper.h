// Answers questions about any step of any frame, in any order, from one replay that it rewinds. Where a frame cannot be
// rewound, going back takes a fresh replay.
#pragma once

#include "inspector/analysis/course.h"
#include "inspector/analysis/draw_state.h"
#include "inspector/analysis/frame_calls.h"
#include "inspector/analysis/outline.h"
#include "inspector/analysis/rewind.h"
#include "inspector/analysis/step_probe.h"

namespace glreel::analysis {

/// For use by one thread. All but open() concerns the frame that was opened last.
class Stepper : public OpenFrame {
 public:
  Stepper(const Trace& trace, replay::Platform& platform, replay::Notify notify, replay::Progress progress = {});

  /// Throws Error, with the valid range, if the trace has no such frame.
  void open(std::uint64_t frame);
  /// Opens the first frame that draws something, among the first few; else 0.
  void open_first_drawn();
  [[nodiscard]] const FrameOutline& outline() const { return *outline_; }
  [[nodiscard]] const FrameCalls& calls() const { return calls_; }

  /// Of the target that is painted on at that moment. `color_buffer` counts among its draw buffers.
  View view(const Moment& moment, int color_buffer = 0);
  /// The pixels of a draw, or of one of its primitives, if that test and the later ones are off.
  Mask coverage(std::size_t draw, std::optional<std::uint64_t> primitive, Test first_off);
  DrawState state(std::size_t draw);
  /// At the draw before. Empty for the first.
  const std::vector<StateValue>& values_before(std::size_t draw);
  /// `work` is given the draw, which is next, and must change nothing.
  void look_at(std::size_t draw, const std::function<void(Walker&, const Draw&)>& work);

  const Positions& positions(std::size_t draw);

  /// These spend idle time on getting ready for a step back. The second is for one that leaves the draw, and makes a
  /// step forward cost one more draw.
  void prepare();
  void wait_at_draw_before();
  [[nodiscard]] bool has_stepped_back() const { return has_stepped_back_; }
  /// Whether a step back is cheap. It may take a walk through the frame to find out.
  bool can_rewind();

 private:
  void lend_walker(const std::function<void(Walker&)>& work, Logging logging) override;
  [[nodiscard]] bool can_go_on_to(std::uint64_t frame) const;
  void keep_spare();
  void set_out();
  void drop_walker();
  /// Drops the walker if `work` throws.
  void use_walker(const std::function<void(Walker&)>& work);
  void go_to_start();
  /// `work` says whether it has left all as it was.
  void at_draw(std::size_t draw, const std::function<bool(Walker&, const Draw&)>& work);
  bool probe(Walker& walker, const std::function<void(const driver::Target&)>& work) const;
  std::vector<StateValue> read_values(Walker& walker) const;
  View view_after_other(std::size_t index, int color_buffer);
  View presented_view();

  replay::Progress progress_;
  bool has_lists_;  // anywhere in the trace
  Course course_;
  bool is_true_ = false;  // whether the walker stands as a replay that got there would
  Course spare_;          // at the start of the frame, if that cannot be rewound

  // Of the open frame.
  std::optional<FrameOutline> outline_;
  FrameCalls calls_;
  std::unique_ptr<Rewind> rewind_;
  bool is_rewind_proven_ = false;
  float depth_clear_value_ = 1;
  Position latest_step_;
  bool has_stepped_back_ = false;
  std::vector<StateValue> values_before_;
  std::optional<std::pair<std::size_t, Positions>> positions_;
  std::map<GLuint, std::vector<StateValue>> defaults_;  // by context
};

}  // namespace glreel::analysis
