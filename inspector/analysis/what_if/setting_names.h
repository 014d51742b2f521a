// For the command line's help and completion.
#pragma once

#include <set>
#include <string_view>

namespace glreel::analysis {

/// All that WhatIf::set knows.
std::set<std::string_view> setting_names();

}  // namespace glreel::analysis
