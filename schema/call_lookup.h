// Finds calls by their numbers, with the places in the program that made them.
#pragma once

#include <map>
#include <set>

#include "schema/chunk_reader.h"
#include "schema/json.h"
#include "schema/trace.h"

namespace glreel {

/// Its texts belong to the trace, and are empty where the program had no debug information or symbols.
struct Source {
  std::string_view module, function, file;
  std::uint64_t offset = 0;
  std::uint32_t line = 0;

  /// "file:line", or nothing.
  [[nodiscard]] std::optional<std::string> file_and_line() const;
  /// Short, and safe for a terminal: "scene.c:88", or failing that the function or the module.
  [[nodiscard]] std::string brief() const;
};

/// The stack of a site, innermost first. Unless the trace has backtraces, that is one place.
std::vector<Source> sources_of(const fb::IndexT& index, std::optional<Word> site);

Json json_of(const std::vector<Source>& stack);

/// The sites of a chunk's calls, which are found fastest in rising order.
class SiteCursor {
 public:
  std::optional<Word> site_of(const Chunk& chunk, std::uint64_t call);

 private:
  std::optional<std::uint64_t> first_call_;
  std::size_t position_ = 0;
  std::uint64_t passed_call_ = 0;
};

struct FoundCall {
  std::uint64_t frame = 0;
  Command command = Command::unsupported;
  std::string text;  // on one line
  std::vector<Source> stack;

  /// The innermost place that has a line, or else the innermost. Null without a stack.
  [[nodiscard]] const Source* source() const {
    const auto found = std::ranges::find_if(stack, [](const Source& place) { return !place.file.empty(); });
    return stack.empty() ? nullptr : (found == stack.end() ? stack.data() : &*found);
  }
};

using FoundCalls = std::map<std::uint64_t, FoundCall>;

/// Reads only the chunks that hold them. Numbers past the end are left out.
FoundCalls find_calls(const Trace& trace, const std::set<std::uint64_t>& numbers);
/// The same, one at a time, for numbers in rising order.
void visit_calls(const Trace& trace, std::span<const std::uint64_t> numbers,
                 const std::function<void(std::uint64_t number, FoundCall)>& visit);

}  // namespace glreel
