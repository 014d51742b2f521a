#include "cli/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inspector/analysis/what_if/setting_names.h"
#include "inspector/ui/names.h"

namespace glreel::cli {

std::vector<std::string> Parameter::choices() const {
  std::vector<std::string> all;
  if (value == "NAMES") all = ui::shown_names();
  if (value.starts_with("NAME="))
    for (const std::string_view name : analysis::setting_names()) all.emplace_back(name);
  return all;
}

std::string Parameter::heading() const {
  return fmt::format("{}{}{}", fmt::join(names, ", "), is_operand() || value.empty() ? "" : " ", value);
}

std::string Parameter::explanation() const {
  return choices().empty() ? description : fmt::format("{}. The names: {}", description, fmt::join(choices(), ", "));
}

std::vector<std::string> Usage::synopsis() const {
  std::vector<std::string> parts;
  for (Parameter brief : parameters) {
    if (brief.names.size() > 1) brief.names.resize(1);
    const std::string part = brief.is_program() ? "-- PROGRAM [ARGUMENT...]" : brief.heading();
    parts.push_back(brief.is_required ? part : "[" + part + "]");
  }
  return parts;
}

}  // namespace glreel::cli
