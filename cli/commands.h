// The subcommands. main.cpp fills in their options, and each has a file that runs it and returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schema/frame_range.h"
#include "schema/trace.h"

namespace glreel::cli {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int differs = 1;
inline constexpr int unusable = 2;
inline constexpr int damaged = 3;
}  // namespace exit_status

struct RecordOptions {
  std::string output;
  std::vector<std::string> command;
  bool has_checksums = false;
};

struct ImportOptions {
  std::string file, output;
};

struct ReplayOptions {
  std::string file, frames, snapshots;
  bool is_headless = false;
  bool has_depth = false;
  bool verifies = false;
  bool is_json = false;
  std::uint64_t loops = 1;
};

struct InspectOptions {
  std::string file, screenshot;
  std::optional<std::uint64_t> frame, draw, primitive;
  std::vector<int> pixel;
};

struct InfoOptions {
  std::string file;
  bool is_json = false;
};

struct DumpOptions {
  std::string file, frames;
  bool is_json = false;
};

int run(const RecordOptions& options);
int run(const ImportOptions& options);
int run(const ReplayOptions& options);
int run(const InspectOptions& options);
int run(const InfoOptions& options);
int run(const DumpOptions& options);

/// Reads "A" or "A-B", and checks it against the trace. Nothing for an empty text.
std::optional<FrameRange> choose_frames(const std::string& text, const Trace& trace);
/// One line on stderr.
void tell(std::string_view message);
/// Text from a trace, made safe for a terminal.
std::string escaped(std::string_view text);
/// "1 frame", "2 frames".
std::string counted(std::uint64_t count, std::string_view noun);
/// Says what a new trace holds. Throws Error if it was not finished.
void report_recorded(const std::filesystem::path& path);
/// The commands that the trace could not hold, with their counts.
std::string unsupported_commands(const fb::IndexT& index);

}  // namespace glreel::cli
