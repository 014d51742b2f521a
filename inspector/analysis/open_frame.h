// One frame of a trace, about which questions are asked. Each question walks a replay of its own through it.
#pragma once

#include "inspector/analysis/frame_facts.h"

namespace glreel::analysis {

/// Damage is thrown with the frame in its message.
class OpenFrame {
 public:
  /// Throws Error, with the valid range, if the trace has no such frame.
  OpenFrame(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t frame);

  [[nodiscard]] const Trace& trace() const { return seeker_.trace(); }
  [[nodiscard]] std::uint64_t number() const { return frame_; }
  replay::Seeker& seeker() { return seeker_; }

  const FrameFacts& facts(Counting counting = Counting::none);
  /// As plain replay presents it.
  const replay::Picture& presented();
  /// Brings a replay to the frame's start now, so that the next question need not.
  void prepare();

  /// Returns what `work` does with a walker that is at the frame's start.
  template <typename Work>
  auto walk(Work work, Logging logging = Logging::none) {
    const auto walker =
        spare_ && logging == Logging::none ? std::move(spare_) : seeker_.reach<Walker>({frame_, frame_}, logging);
    try {
      const Turn turn(*walker);
      return work(*walker);
    } catch (const Damage& damage) {
      throw trace().damage_in(frame_, damage.what());
    }
  }

 private:
  replay::Seeker seeker_;
  std::uint64_t frame_;
  std::unique_ptr<Walker> spare_;
  std::optional<FrameFacts> facts_;
  Counting counting_ = Counting::none;
  std::optional<replay::Picture> presented_;
};

}  // namespace glreel::analysis
