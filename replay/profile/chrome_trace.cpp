#include "replay/profile/chrome_trace.h"

#include <cmath>

#include "schema/json.h"

namespace glreel::replay {

ChromeTrace::ChromeTrace(std::filesystem::path path, std::string_view program) : path_(std::move(path)), file_(path_) {
  check();
  const auto naming = [](const char* what, int track, std::string_view name) {
    return to_text({{"ph", "M"}, {"name", what}, {"pid", 1}, {"tid", track}, {"args", {{"name", name}}}});
  };
  file_ << "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n" << naming("process_name", 0, program);
  for (const auto& [track, name] : {std::pair(Track::frames, "Frames at full speed"),
                                    {Track::cpu, "Draw by draw: CPU"},
                                    {Track::gpu, "Draw by draw: GPU"}}) {
    file_ << ",\n" << naming("thread_name", static_cast<int>(track), name);
  }
}

ChromeTrace::~ChromeTrace() { close(); }

void ChromeTrace::add(Track track, std::string_view name, Interval interval, std::string_view arguments) {
  // Both ends are rounded to nanoseconds, so that neighbours never overlap: Perfetto drops those that do.
  const double start = std::round(interval.start * 1e9);
  const double length = std::round((interval.start + interval.length) * 1e9) - start;
  file_ << fmt::format(
      ",\n"
      R"({{"ph":"X","name":"{}","pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{{}}}}})",
      name, static_cast<int>(track), start / 1e3, length / 1e3, arguments);
}

void ChromeTrace::add_frame(Track track, std::uint64_t frame, Interval interval) {
  add(track, fmt::format("frame {}", frame), interval, fmt::format(R"("frame":{})", frame));
}

void ChromeTrace::add_draw(const TimedDraw& draw) {
  const std::string arguments = fmt::format(R"("frame":{},"call":{})", draw.frame, draw.call);
  add(Track::cpu, name_of(draw.command), draw.cpu, arguments);
  add(Track::gpu, name_of(draw.command), draw.gpu, arguments);
}

void ChromeTrace::close() {
  if (!file_.is_open()) return;
  file_ << "\n]}\n";
  file_.close();
}

void ChromeTrace::finish() {
  close();
  check();
}

void ChromeTrace::check() const {
  if (file_.fail()) throw Error(fmt::format("cannot write {}; check the folder and the free space", path_.string()));
}

}  // namespace glreel::replay
