// The subcommands. Each file declares its options and sets the action that runs if it is the one chosen.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "schema/frame_range.h"
#include "schema/trace.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace glreel::cli {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int unusable = 2;
inline constexpr int damaged = 3;
}  // namespace exit_status

/// Returns the exit status.
using Action = std::function<int()>;

void add_record(CLI::App& app, Action& action);
void add_replay(CLI::App& app, Action& action);
void add_inspect(CLI::App& app, Action& action);
void add_info(CLI::App& app, Action& action);
void add_dump(CLI::App& app, Action& action);

/// Reads "A" or "A-B", and checks it against the trace. Nothing for an empty text.
std::optional<FrameRange> choose_frames(const std::string& text, const Trace& trace);
/// One line on stderr.
void tell(std::string_view message);
/// Text from a trace, made safe for a terminal.
std::string escaped(std::string_view text);
/// "1 frame", "2 frames".
std::string counted(std::uint64_t count, std::string_view noun);
/// The commands that the trace could not hold, with their counts.
std::string unsupported_commands(const fb::IndexT& index);

}  // namespace glreel::cli
