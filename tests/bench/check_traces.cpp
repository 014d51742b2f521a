// Holds traces of real programs against the properties that the tests hold scenes against: check_traces FILE...
#include <unistd.h>

#include "tests/support/properties.h"

int main(int argc, char** argv) try {
  using namespace glreel;
  constexpr int pixels_a_frame = 12;
  constexpr int steps_a_frame = 5;
  const auto platform = replay::open_headless_platform();
  const auto trimmed = std::filesystem::temp_directory_path() / fmt::format("trimmed.{}.reel", getpid());
  int failures = 0;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    const Trace trace(path);
    const auto whole = test::replay_pictures(trace, *platform);
    const std::uint64_t last = whole.size() - 1;
    std::uint64_t drawn = 0;
    test::PixelTally tally;
    test::Faults faults;
    for (const FrameRange frames : {FrameRange{last / 2, (last + 1) / 2}, FrameRange{last, last}}) {
      analysis::OpenFrame frame(trace, *platform, test::ignore, frames.last);
      std::ranges::move(test::check_seek_and_trim(trace, *platform, whole, frames, trimmed, &drawn),
                        std::back_inserter(faults));
      std::ranges::move(test::check_pixels(frame, whole[frames.last], pixels_a_frame, frames.last, tally),
                        std::back_inserter(faults));
    }
    analysis::Stepper stepper(trace, *platform, test::ignore);
    for (const std::uint64_t frame : {last - std::min<std::uint64_t>(last, 1), last})
      std::ranges::move(test::check_steps(stepper, *platform, whole[frame], steps_a_frame), std::back_inserter(faults));
    fmt::print(
        "{}: {}; drew {} of {} earlier frames; trimmed {} to {} bytes; {} events, and fragments in {} of {} pixels; {} "
        "faults\n",
        path, stepper.can_rewind() ? "rewinds" : "does not rewind", drawn, last, trace.file().status().st_size,
        std::filesystem::file_size(trimmed), tally.events, tally.with_fragments, 2 * pixels_a_frame, faults.size());
    for (const std::string& fault : faults) fmt::print("  {}\n", fault);
    std::fflush(stdout);
    std::filesystem::remove(trimmed);
    failures += faults.empty() ? 0 : 1;
  }
  return failures > 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
