// What the commands that answer a question about a frame share.
#pragma once

#include "cli/commands.h"
#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/state_values.h"
#include "inspector/report/citations.h"
#include "inspector/report/wording.h"

namespace glreel::cli {

using report::brief;
using report::Citations;
using report::describe;

using Warnings = std::vector<std::string>;
/// Says once why pictures may differ from the program's, and keeps what it has said.
replay::Notify warn_once(const std::shared_ptr<Warnings>& told = std::make_shared<Warnings>());

/// The open trace and frame of a command.
struct Question {
  explicit Question(const FrameOptions& options);

  /// The exit status, once the answer is printed. Throws Damage if the trace is damaged further on.
  [[nodiscard]] int finish() const;

  Trace trace;
  std::unique_ptr<replay::Platform> platform = replay::open_headless_platform(trace.index().renderer);
  analysis::OpenFrame frame;
};

/// Rows of text, printed with their columns lined up. A row of one cell stands as it is.
class Table {
 public:
  void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  void print(std::string_view indent = "") const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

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
