// The words for a finding.
#pragma once

#include "inspector/diagnosis/finding.h"
#include "inspector/report/citations.h"

namespace glreel::report {

Citations citations_for(const Trace& trace, const diagnosis::Finding& finding);
std::string describe(const diagnosis::NamedDraw& draw, const Citations& citations);
std::string message_of(const diagnosis::Finding& finding, const Citations& citations);
template <typename Kinds>
std::vector<const char*> names_of(const Kinds& kinds) {
  std::vector<const char*> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), diagnosis::name_of);
  return names;
}
/// Which draws, and why.
std::string describe(const diagnosis::Unjudged& unjudged);
/// Sentences on what else it accounts for, its fix, and what came of that.
std::vector<std::string> advice_for(const diagnosis::Finding& finding);

}  // namespace glreel::report
