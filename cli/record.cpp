#include <fmt/format.h>

#include "capture/launcher.h"
#include "capture/reach.h"
#include "capture/spool.h"
#include "cli/reporting.h"
#include "replay/seek/trim.h"
#include "schema/pending_file.h"

namespace glreel::cli {
namespace {

/// A trace that ends before the first of the frames stays whole.
bool keep_frames(const std::filesystem::path& path, FrameRange frames) {
  const Trace trace(path);
  const std::uint64_t count = trace.index().frames;
  if (count <= frames.last) {
    tell(
        fmt::format("the program ended after {}, so {} has {}", counted(count, "frame"), path.filename().string(),
                    count > frames.first ? fmt::format("frames {} to {}", frames.first, count - 1) : "all of its run"));
  }
  if (count <= frames.first) return false;
  if (frames.first > 0)
    replay::trim(trace, {frames.first, std::min(frames.last, count - 1)}, path,
                 *replay::open_headless_platform(trace.index().renderer), warn_once());
  return true;
}

std::string lack_of_context(const std::string& program) {
  const std::string narrow =
      capture::can_record_32_bit_programs() ? "" : fmt::format(". For one of 32 bits, {}", capture::way_to_32_bits);
  return fmt::format(
      "{} made no OpenGL context, so there is no trace; check that it draws with OpenGL, and "
      "that no program that it starts is static or setuid{}",
      program, narrow);
}

}  // namespace

int run(const RecordOptions& options) {
  const std::string& program = options.command[0];
  if (options.has_checksums) setenv(spool::checksums_variable, "1", 1);
  if (options.omits_sources || options.has_backtraces)
    setenv(spool::sources_variable, options.omits_sources ? "0" : "stacks", 1);
  const auto frames = options.frames.empty() ? std::nullopt : std::optional(parse_frames(options.frames));
  if (frames) setenv(spool::last_frame_variable, std::to_string(frames->last).c_str(), 1);
  const bool is_named = !options.output.empty();
  const auto file = capture::find_program(program);
  if (file) protect_input(*file);
  for (const std::string& argument : options.command) protect_input(argument);
  if (is_named) check_output(options.output);
  // It runs all the same, since it may start one that can be recorded.
  const auto obstacle = file ? capture::obstacle_to_preloading(*file) : std::nullopt;
  if (obstacle) tell(*obstacle);
  const auto recording = capture::record_program(
      options.command, is_named ? options.output : std::filesystem::path(program).filename().string() + ".reel",
      is_named);
  // The writer's own message may be far up, or have gone where the program sends its errors.
  if (recording.has_write_failed) throw Error("the trace could not be written to its end; record it again");
  if (recording.traces.empty()) {
    tell(obstacle ? fmt::format("{} was not recorded, so there is no trace", program) : lack_of_context(program));
    return recording.exit_status != 0 ? recording.exit_status : exit_status::unusable;
  }
  bool has_frames = !frames;
  for (const auto& path : recording.traces) {
    if (frames) has_frames |= keep_frames(path, *frames);
    report_recorded(path);
  }
  return has_frames || recording.exit_status != 0 ? recording.exit_status : exit_status::unusable;
}

}  // namespace glreel::cli
