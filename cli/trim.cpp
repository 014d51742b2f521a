#include "replay/seek/trim.h"

#include "capture/trace_file.h"
#include "cli/reporting.h"

namespace glreel::cli {

int run(const TrimOptions& options) {
  const Trace trace(options.file);
  capture::check_ordinary_file(options.output);
  FrameRange frames = choose_frames(options.frames, trace).value_or(parse_frames(options.frames));
  frames.last = std::min(frames.last, trace.index().frames - 1);
  replay::trim(trace, frames, options.output, *replay::open_headless_platform(trace.index().renderer), warn_once());
  const Trace trimmed(options.output);
  const auto bytes = trimmed.file().status().st_size;
  if (options.is_json) {
    print_json({{"frames", trimmed.index().frames}, {"calls", trimmed.index().calls}, {"bytes", bytes}});
  } else {
    fmt::print("wrote {} and {} to {}: {} of {}\n", counted(trimmed.index().frames, "frame"),
               counted(trimmed.index().calls, "call"), options.output, fmt::group_digits(bytes),
               counted(trace.file().status().st_size, "byte"));
  }
  trace.check_whole();
  return exit_status::done;
}

}  // namespace glreel::cli
