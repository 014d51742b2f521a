// One frame of a trace, about which questions are asked. Each question walks a replay of its own through it.
#pragma once

#include "inspector/analysis/frame_facts.h"

namespace glreel::analysis {

/// Executes the rest of the frame, and reads what it presents.
replay::Picture play_to_picture(Walker& walker, bool with_depth);

/// Damage is thrown with the frame in its message.
class OpenFrame {
 public:
  /// Throws Error, with the valid range, if the trace has no such frame.
  OpenFrame(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t frame,
            replay::Progress progress = {});
  virtual ~OpenFrame() = default;

  [[nodiscard]] const Trace& trace() const { return seeker_.trace(); }
  [[nodiscard]] std::uint64_t number() const { return frame_; }
  replay::Seeker& seeker() { return seeker_; }

  const FrameFacts& facts(Counting counting = Counting::none);
  /// As plain replay presents it.
  const replay::Picture& presented();

  /// Returns what `work` does with a walker that is at the frame's start.
  template <typename Work>
  auto walk(Work work, Logging logging = Logging::none) {
    using Result = std::invoke_result_t<Work, Walker&>;
    if constexpr (std::is_void_v<Result>) {
      lend_walker(work, logging);
    } else {
      std::optional<Result> result;
      lend_walker([&](Walker& walker) { result = work(walker); }, logging);
      return std::move(*result);
    }
  }

 protected:
  virtual void lend_walker(const std::function<void(Walker&)>& work, Logging logging);
  /// Runs `work` in the walker's turn.
  void take_turn(Walker& walker, const std::function<void()>& work) const;
  /// Forgets all that is known.
  void turn_to(std::uint64_t frame);
  /// From a walker that is at the frame's start.
  void learn_facts(Walker& walker, Counting counting, DrawWatcher* companion = nullptr);

 private:
  replay::Seeker seeker_;
  std::uint64_t frame_;
  std::optional<FrameFacts> facts_;
  Counting counting_ = Counting::none;
  std::optional<replay::Picture> presented_;
};

}  // namespace glreel::analysis
