// The subcommands. main.cpp fills in their options, and each has a file that runs it and returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schema/call_printer.h"
#include "schema/frame_range.h"
#include "schema/json.h"
#include "schema/trace.h"

namespace glreel::cli {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int differs = 1;
inline constexpr int unusable = 2;
inline constexpr int damaged = 3;
}  // namespace exit_status

struct RecordOptions {
  std::string output, frames;
  std::vector<std::string> command;
  bool omits_sources = false;
  bool has_backtraces = false;
  bool has_checksums = false;
};

struct ImportOptions {
  std::string file, output;
};

struct ReplayOptions {
  std::string file, frames, snapshots, profile;
  std::vector<std::string> skipped, settings;
  bool is_headless = false;
  bool has_depth = false;
  bool verifies = false;
  bool is_verbatim = false;
  bool forces_batching = false;
  bool is_json = false;
  std::uint64_t loops = 1;
};

struct InspectOptions {
  std::string file, screenshot, transcript;
  std::optional<std::uint64_t> frame, draw, primitive, finding;
  std::vector<int> pixel, size;
  std::vector<std::string> shown, settings;
  std::optional<float> scale;
  bool shows_errors = false;
  bool is_worker = false;
};

struct InfoOptions {
  std::string file;
  bool shows_all = false;
  bool is_json = false;
};

struct DumpOptions {
  std::string file, frames;
  bool has_sources = false;
  bool is_json = false;
};

/// Of a question about one frame.
struct FrameOptions {
  std::string file;
  std::uint64_t frame = 0;
  bool is_json = false;
};

struct DrawsOptions : FrameOptions {};

struct StateOptions : FrameOptions {
  std::size_t draw = 0;
  bool shows_all = false;
};

struct VerticesOptions : FrameOptions {
  std::size_t draw = 0;
  std::string obj;
};

struct PixelOptions : FrameOptions {
  int x = 0;
  int y = 0;
  std::optional<std::size_t> draw;
};

struct DepthOptions : FrameOptions {
  std::optional<std::size_t> draw;
  std::vector<double> distances;
};

struct DiagnoseOptions {
  std::string file, frames, pictures;
  bool is_json = false;
};

struct DiffOptions {
  std::array<std::string, 2> files;
  bool is_json = false;
};

struct TrimOptions {
  std::string file, frames, output;
  bool is_json = false;
};

struct DevicesOptions {
  bool is_json = false;
};

int run(const DevicesOptions& options);
int run(const RecordOptions& options);
int run(const ImportOptions& options);
int run(const ReplayOptions& options);
int run(const InspectOptions& options);
int run(const InfoOptions& options);
int run(const DumpOptions& options);
int run(const DrawsOptions& options);
int run(const StateOptions& options);
int run(const VerticesOptions& options);
int run(const PixelOptions& options);
int run(const DepthOptions& options);
int run(const DiagnoseOptions& options);
int run(const DiffOptions& options);
int run(const TrimOptions& options);

/// Reads "A" or "A-B".
FrameRange parse_frames(const std::string& text);
/// Also checks it against the trace. Nothing for an empty text.
std::optional<FrameRange> choose_frames(const std::string& text, const Trace& trace);
void print_json(const Json& report);
/// One line on stderr.
void tell(std::string_view message);
/// Says what a new trace holds. Throws Error if it was not finished.
void report_recorded(const std::filesystem::path& path);
/// The calls that the program ended inside of, each worded as "call 7 of frame 0, glFlush() at scene.c:88".
std::vector<std::pair<Command, std::string>> unfinished_calls(const Trace& trace);
/// The commands that the trace could not hold, with their counts.
std::string unsupported_commands(const fb::IndexT& index);

}  // namespace glreel::cli
