#include "inspector/report/findings.h"

#include <fmt/ranges.h>

#include "schema/call_printer.h"

namespace glreel::report {

using diagnosis::Finding;

Citations citations_for(const Trace& trace, const Finding& finding) {
  std::set<std::uint64_t> calls = {finding.blamed.call, finding.blamed.compiled};
  for (const auto& draw : {finding.draw, finding.other}) {
    if (draw) calls.insert({draw->origin.call, draw->origin.compiled});
  }
  return {trace, finding.frame.value_or(trace.index().frames), calls};
}

std::string describe(const diagnosis::NamedDraw& draw, const Citations& citations) {
  const std::string line = citations.line(draw.origin.compiled);
  return fmt::format("draw {}{}", draw.number, line.empty() ? "" : " (" + line + ")");
}

std::string message_of(const Finding& finding, const Citations& citations) {
  constexpr std::string_view token = "{other}";
  std::string message = finding.message;
  const std::size_t at = finding.other ? message.find(token) : std::string::npos;
  return at == std::string::npos ? message : message.replace(at, token.size(), describe(*finding.other, citations));
}

std::string describe(const diagnosis::Unjudged& unjudged) {
  constexpr std::size_t longest_list = 60;
  std::string draws = diagnosis::list_numbers(unjudged.draws);
  if (draws.size() > longest_list)
    draws = fmt::format("{},… ({} in all)", draws.substr(0, draws.rfind(',', longest_list)),
                        fmt::group_digits(unjudged.draws.size()));
  return fmt::format("{} {} of frame {}, since {}", unjudged.draws.size() == 1 ? "draw" : "each of the draws", draws,
                     unjudged.frame, unjudged.reason);
}

std::vector<std::string> advice_for(const Finding& finding) {
  std::vector<std::string> lines;
  if (!finding.effects.empty())
    lines.push_back(
        fmt::format("It also accounts for what looks like {}.", fmt::join(names_of(finding.effects), " and ")));
  if (finding.repeats > 0)
    lines.push_back(fmt::format("The same goes for {}.", counted(finding.repeats, "other object")));
  lines.push_back("Fix: " + finding.fix);
  if (finding.is_cured)
    lines.push_back(fmt::format("Replayed with that change, {} change and {}.", counted(finding.pixels, "pixel"),
                                *finding.is_cured ? "the fault is gone" : "some of the fault remains"));
  return lines;
}

}  // namespace glreel::report
