// Says which call is meant, and where the program made it.
#pragma once

#include "schema/call_lookup.h"

namespace glreel::report {

/// Names calls, with their places in the program.
class Citations {
 public:
  /// Calls of other frames than `frame` are cited with theirs.
  Citations(const Trace& trace, std::uint64_t frame, const std::set<std::uint64_t>& numbers)
      : trace_(trace), frame_(frame), found_(find_calls(trace, numbers)) {}

  /// Adds those that it does not know yet.
  void look_up(std::set<std::uint64_t> numbers);

  /// As in "scene.c:88", or a function's name. Empty if neither is known.
  [[nodiscard]] std::string line(std::uint64_t number) const;
  /// As in "call 12 at scene.c:88".
  [[nodiscard]] std::string cite(std::uint64_t number) const;
  /// Also with the call that ran its list, and its frame. Empty for nothing.
  [[nodiscard]] std::string place(const std::optional<Origin>& origin) const;
  /// The call, as `dump` prints it.
  [[nodiscard]] std::string text(Origin origin) const { return find(origin.compiled).text; }
  /// "file:line", or null.
  [[nodiscard]] Json source(Origin origin) const;
  /// Null for nothing.
  [[nodiscard]] Json json(const std::optional<Origin>& origin) const;
  [[nodiscard]] const FoundCall& find(std::uint64_t number) const;

 private:
  const Trace& trace_;
  std::uint64_t frame_;
  FoundCalls found_;
};

}  // namespace glreel::report
