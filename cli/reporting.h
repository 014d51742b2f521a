// What the commands that answer a question about a frame share.
#pragma once

#include "cli/commands.h"
#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/state_values.h"
#include "schema/call_lookup.h"

namespace glreel::cli {

/// Says once why pictures may differ from the program's.
replay::Notify warn_once();

/// The open trace and frame of a command.
struct Question {
  explicit Question(const FrameOptions& options);

  /// The exit status, once the answer is printed. Throws Damage if the trace is damaged further on.
  [[nodiscard]] int finish() const;

  Trace trace;
  std::unique_ptr<replay::Platform> platform = replay::open_headless_platform();
  analysis::OpenFrame frame;
};

/// Names calls, with their places in the program.
class Citations {
 public:
  /// Calls of other frames than `frame` are cited with theirs.
  Citations(const Trace& trace, std::uint64_t frame, const std::set<std::uint64_t>& numbers)
      : frame_(frame), found_(find_calls(trace, numbers)) {}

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

 private:
  [[nodiscard]] const FoundCall& find(std::uint64_t number) const;

  std::uint64_t frame_;
  FoundCalls found_;
};

/// Rows of text, printed with their columns lined up. A row of one cell stands as it is.
class Table {
 public:
  void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  void print(std::string_view indent = "") const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

/// To a few digits, for people.
std::string brief(double number, int digits = 5);
template <int length, typename T>
std::string brief(const glm::vec<length, T>& vector, int digits = 5) {
  std::string text;
  for (int index = 0; index < length; ++index) text += (index > 0 ? " " : "") + brief(vector[index], digits);
  return text;
}
/// A value without JSON's quotes and brackets.
std::string brief(const Json& value);
std::string describe(const analysis::Pass& pass);
std::string describe(const analysis::DrawSummary& draw);

template <int length, typename T>
Json json_of(const glm::vec<length, T>& vector) {
  Json numbers = Json::array();
  for (int index = 0; index < length; ++index) numbers.push_back(analysis::json_of_number(vector[index]));
  return numbers;
}
Json json_of(const analysis::Pass& pass);
/// The members that every command gives for a draw.
Json json_of(const analysis::DrawSummary& draw, std::size_t number, const Citations& citations);

}  // namespace glreel::cli
