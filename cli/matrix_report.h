// Matrix stacks with their meaning, for `state`.
#pragma once

#include "cli/reporting.h"
#include "inspector/analysis/draw_state.h"

namespace glreel::cli {

Json json_of(const analysis::ExplainedStack& stack, const Citations& citations);
void print_stack(const analysis::ExplainedStack& stack, const Citations& citations);

}  // namespace glreel::cli
