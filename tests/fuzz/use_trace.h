// All that glreel does with a trace short of analysis, on the strict driver.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include "replay/playback.h"
#include "schema/call_lookup.h"
#include "schema/listing.h"
#include "tests/fuzz/strict_driver.h"

namespace glreel::test {

/// A file in memory, emptied.
inline File scratch_file() {
  static const int descriptor = memfd_create("trace", 0);
  return {"/proc/self/fd/" + std::to_string(descriptor), O_RDWR | O_TRUNC};
}

/// Refusals are what should happen to a bad trace.
inline void tolerate_refusal(const std::function<void()>& work) try {
  work();
} catch (const Error&) {  // NOLINT(bugprone-empty-catch)
}

inline constexpr int ways_to_use = 6;

/// `way` chooses one of the uses.
inline void use_trace(const std::filesystem::path& path, unsigned way) {
  static std::FILE* const nowhere = std::fopen("/dev/null", "w");
  const Trace trace(path);
  const std::uint64_t last = std::max<std::uint64_t>(trace.index().frames, 1) - 1;
  replay::Playback playback;
  playback.batching = replay::Batching::always;
  switch (way % ways_to_use) {
    case 0: return print_listing(nowhere, trace, FrameRange{last, last}, {.has_sources = true});
    case 1:
      find_calls(trace, {0, 5, trace.index().calls / 2});
      return print_listing(nowhere, trace, std::nullopt, {.is_json = true, .has_sources = true});
    case 2: playback.verifies = true; break;
    case 3: playback.loops = 2; break;
    case 4: playback.batching = replay::Batching::where_exact; break;
    default: trace.check_frame(last); playback.frames = {last, last};
  }
  play(trace, *open_strict_platform(), playback, [](const std::string& /*reason*/) {});
}

}  // namespace glreel::test
