#include "replay/profile/chrome_trace.h"

#include <cmath>

#include "schema/json.h"

namespace glreel::replay {

ChromeTrace::ChromeTrace(const std::filesystem::path& path, std::string_view program) : file_(path) {
  const auto naming = [](const char* what, int track, std::string_view name) {
    return to_text({{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", track}, {"args", {{"name", name}}}});
  };
  waiting_ = "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n" + naming("process_name", 0, program);
  for (const auto& [track, name] : {std::pair(Track::frames, "Frames at full speed"),
                                    {Track::cpu, "Draw by draw: CPU"},
                                    {Track::gpu, "Draw by draw: GPU"}}) {
    waiting_ += ",\n" + naming("thread_name", static_cast<int>(track), name);
  }
}

void ChromeTrace::add(Track track, std::string_view name, Interval interval, std::string_view arguments) {
  // Both ends are rounded to nanoseconds, so that neighbours never overlap: Perfetto drops those that do.
  const double start = std::round(interval.start * 1e9);
  const double length = std::round((interval.start + interval.length) * 1e9) - start;
  waiting_ += fmt::format(
      ",\n"
      R"({{"ph":"X","name":"{}","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{{}}}}})",
      name, static_cast<int>(track), start / 1e3, length / 1e3, arguments);
  if (waiting_.size() > 1 << 16) flush();
}

void ChromeTrace::add_frame(Track track, std::uint64_t frame, Interval interval) {
  add(track, fmt::format("frame {}", frame), interval, fmt::format(R"("frame":{})", frame));
}

void ChromeTrace::add_draw(const TimedDraw& draw) {
  const std::string arguments = fmt::format(R"("frame":{},"call":{})", draw.frame, draw.call);
  add(Track::cpu, name_of(draw.command), draw.cpu, arguments);
  add(Track::gpu, name_of(draw.command), draw.gpu, arguments);
}

void ChromeTrace::flush() {
  file_.append(std::as_bytes(std::span(waiting_)));
  waiting_.clear();
}

void ChromeTrace::finish() {
  waiting_ += "\n]}\n";
  flush();
  file_.commit();
}

}  // namespace glreel::replay
