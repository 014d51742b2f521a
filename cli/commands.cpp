#include "cli/commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "schema/call_lookup.h"

namespace glreel::cli {

FrameRange parse_frames(const std::string& text) {
  FrameRange range;
  std::istringstream stream(text);
  stream >> range.first;
  range.last = range.first;
  char dash = '-';
  if (!stream.eof() && !(stream >> std::ws).eof()) stream >> dash >> range.last;
  if (stream.fail() || dash != '-' || stream >> dash || std::max(range.first, range.last) > INT64_MAX) {
    throw Error(fmt::format("--frames {:?} is no frame or range; write one like 5 or 5-9", text));
  }
  if (range.last < range.first)
    throw Error(fmt::format("--frames {} runs backwards; put the lower number first", text));
  return range;
}

std::optional<FrameRange> choose_frames(const std::string& text, const Trace& trace) {
  if (text.empty()) return std::nullopt;
  const FrameRange range = parse_frames(text);
  trace.check_frame(range.first);
  // A range may reach into damage, which is then reported where it is met.
  if (!trace.damage()) trace.check_frame(range.last);
  return range;
}

void print_json(const Json& report) { fmt::print("{}\n", to_text(report, 2)); }

void tell(std::string_view message) {
  std::fflush(stdout);
  std::fputs(fmt::format("glreel: {}\n", message).c_str(), stderr);
}

std::string unsupported_commands(const fb::IndexT& index) {
  std::vector<std::string> entries;
  for (const auto& entry : index.unsupported) {
    entries.push_back(fmt::format("{} ({})", escaped(entry->name), counted(entry->count, "call")));
  }
  return fmt::format("{}", fmt::join(entries, ", "));
}

std::vector<std::pair<Command, std::string>> unfinished_calls(const Trace& trace) {
  std::vector<std::pair<Command, std::string>> lines;
  visit_calls(trace, trace.index().unfinished_calls, [&lines](std::uint64_t number, const FoundCall& call) {
    lines.emplace_back(call.command, fmt::format("call {} of frame {}, {}{}", number, call.frame, call.text,
                                                 call.source() ? " at " + call.source()->brief() : ""));
  });
  return lines;
}

void report_recorded(const std::filesystem::path& path) {
  const Trace trace(path);
  if (trace.damage())
    throw Error(fmt::format("{} was not finished ({}); record it again", path.string(), *trace.damage()));
  const fb::IndexT& index = trace.index();
  const auto near = std::filesystem::proximate(path);
  tell(fmt::format("recorded {} and {} to {}", counted(index.frames, "frame"), counted(index.calls, "call"),
                   (near.string().starts_with("..") ? path : near).string()));
  for (const auto& [command, call] : unfinished_calls(trace)) tell("the program ended inside " + call);
  if (index.unsupported.empty()) return;
  tell(
      fmt::format("pictures may differ on replay, since these could not be recorded: {}", unsupported_commands(index)));
}

}  // namespace glreel::cli
