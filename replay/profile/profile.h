// Gathers the times of frames and draws: all of them in a Chrome trace, and the few that matter in memory.
#pragma once

#include "replay/profile/chrome_trace.h"

namespace glreel::replay {

/// The value that `percent` of them do not exceed, by nearest rank; 0 if there are none.
double percentile(std::vector<double> values, unsigned percent);

class Profile : public TimingSink {
 public:
  Profile(const std::filesystem::path& chrome_trace, std::string_view program) : file_(chrome_trace, program) {}

  /// Of a replay that times no draws, and so runs as fast as it can.
  void add_full_speed_frame(std::uint64_t frame, double seconds);
  void add_draw(const TimedDraw& draw) override;
  void add_frame(std::uint64_t frame, Interval cpu) override { file_.add_frame(Track::cpu, frame, cpu); }
  void finish() { file_.finish(); }

  [[nodiscard]] const std::vector<double>& frame_seconds() const { return frame_seconds_; }
  [[nodiscard]] std::uint64_t slowest_frame() const { return slowest_frame_; }
  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  [[nodiscard]] std::uint64_t written_draws() const;
  /// The costliest first.
  [[nodiscard]] const std::vector<TimedDraw>& by_cpu() const { return by_cpu_; }
  [[nodiscard]] const std::vector<TimedDraw>& by_gpu() const { return by_gpu_; }

 private:
  ChromeTrace file_;
  std::vector<double> frame_seconds_;
  double total_seconds_ = 0;
  double slowest_seconds_ = -1;
  std::uint64_t slowest_frame_ = 0;
  std::uint64_t draws_ = 0;
  std::vector<TimedDraw> by_cpu_, by_gpu_;
};

}  // namespace glreel::replay
