// The text of --help. CLI11's own has no real synopsis, and its newer versions run the examples' lines together.
#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "cli/usage.h"

namespace glreel::cli {
namespace {

/// Further lines are indented to the end of `start`.
std::string wrapped(const std::string& start, const std::vector<std::string>& words) {
  constexpr std::size_t width = 100;
  std::string text;
  std::string line = start;
  for (const std::string& word : words) {
    if (line.size() > start.size() && line.size() + 1 + word.size() > width) {
      text += line + '\n';
      line.assign(start.size(), ' ');
    }
    line += ' ' + word;
  }
  return text + line + '\n';
}

std::string entry(const std::string& heading, const std::string& explanation, std::size_t column) {
  std::istringstream stream(explanation);
  return wrapped(fmt::format("  {:{}} ", heading, column), {std::istream_iterator<std::string>(stream), {}});
}

std::string entries(const std::vector<Parameter>& parameters) {
  std::size_t column = 0;
  for (const Parameter& parameter : parameters) column = std::max(column, parameter.heading().size());
  std::string text;
  for (const Parameter& parameter : parameters) text += entry(parameter.heading(), parameter.explanation(), column);
  return text;
}

}  // namespace

std::string help_of(const Usage& command) {
  return fmt::format("{}.\n\n{}\n{}\n{}\n", command.description,
                     wrapped("Usage: glreel " + command.name, command.synopsis()), entries(command.parameters),
                     command.footer);
}

std::string help_of(const Usage& program, std::span<const Usage> commands) {
  std::vector<Parameter> listed;
  for (const Usage& command : commands) listed.push_back({{}, command.name, command.description});
  listed.insert(listed.end(), program.parameters.begin(), program.parameters.end());
  return fmt::format("{}.\n\nUsage: glreel COMMAND ...\n\n{}\n{}\n", program.description, entries(listed),
                     program.footer);
}

}  // namespace glreel::cli
