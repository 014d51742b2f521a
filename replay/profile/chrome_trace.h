// Writes intervals in the Trace Event format of Chrome, which Perfetto opens.
#pragma once

#include <fmt/format.h>

#include <fstream>

#include "replay/profile/draw_timer.h"

namespace glreel::replay {

enum class Track : std::uint8_t { frames = 1, cpu, gpu };

class ChromeTrace {
 public:
  /// Throws Error if the file cannot be written.
  ChromeTrace(std::filesystem::path path, std::string_view program);
  /// Leaves valid JSON, also after damage.
  ~ChromeTrace();

  void add_frame(Track track, std::uint64_t frame, Interval interval);
  void add_draw(const TimedDraw& draw);
  /// Throws Error if not all could be written.
  void finish();

 private:
  void add(Track track, std::string_view name, Interval interval, std::string_view arguments);
  void close();
  void check() const;

  std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace glreel::replay
