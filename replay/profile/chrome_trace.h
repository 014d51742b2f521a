// Writes intervals in the Trace Event format of Chrome, which Perfetto opens.
#pragma once

#include <fmt/format.h>

#include "replay/profile/draw_timer.h"
#include "schema/pending_file.h"

namespace glreel::replay {

enum class Track : std::uint8_t { frames = 1, cpu, gpu };

class ChromeTrace {
 public:
  /// Throws Error if the file cannot be written.
  ChromeTrace(const std::filesystem::path& path, std::string_view program);

  void add_frame(Track track, std::uint64_t frame, Interval interval);
  void add_draw(const TimedDraw& draw);
  /// Only then is there a file.
  void finish();

 private:
  void add(Track track, std::string_view name, Interval interval, std::string_view arguments);
  void flush();

  PendingFile file_;
  std::string waiting_;
};

}  // namespace glreel::replay
