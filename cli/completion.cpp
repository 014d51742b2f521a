// What may come next on a command line. The shells' scripts ask for it with `glreel --complete WORD...`.
#include <fmt/format.h>

#include <algorithm>

#include "cli/usage.h"

namespace glreel::cli {
namespace {

/// Nothing unless it fits what has been typed.
std::string offer(std::string_view typed, std::string_view word, std::string_view meaning = {}) {
  return word.starts_with(typed) ? fmt::format("{}\t{}\n", word, meaning) : "";
}

std::string offer_options(const Usage& usage, std::string_view typed) {
  std::string lines = "words\n";
  for (const Parameter& parameter : usage.parameters)
    for (const std::string& name : parameter.names) lines += offer(typed, name, parameter.description);
  return lines + offer(typed, "--help", "Explain this");
}

/// The value starts at that position in the word.
std::string offer_values(const Parameter& parameter, const std::string& typed, std::size_t start = 0) {
  const std::string& value = parameter.value;
  if (parameter.is_program()) return "programs\n";
  if (value == "DIR") return "folders\n";
  if (parameter.is_operand() && (value == "FILE" || value == "OTHER")) return "traces\n";
  if (value.ends_with("FILE") || value.starts_with("OUT")) return "files\n";
  const bool is_list = value == "NAMES";
  const std::string settled = typed.substr(0, is_list ? std::max(start, typed.rfind(',') + 1) : start);
  std::string lines = "words\n";
  for (const std::string& choice : parameter.choices()) lines += offer(typed, settled + choice + (is_list ? "" : "="));
  return lines;
}

const Parameter* option_with_value(const Usage& usage, std::string_view name) {
  const auto found = std::ranges::find_if(usage.parameters, [name](const Parameter& parameter) {
    return !parameter.value.empty() && std::ranges::count(parameter.names, name) > 0;
  });
  return found == usage.parameters.end() ? nullptr : &*found;
}

std::string complete_command(const Usage& usage, std::span<const std::string> before, const std::string& typed) {
  const auto end = usage.parameters.end();
  auto operand = std::ranges::find_if(usage.parameters, &Parameter::is_operand);
  const Parameter* waiting = nullptr;  // for its value
  bool takes_options = true;
  for (const std::string& word : before) {
    if (waiting) {
      waiting = nullptr;
    } else if (takes_options && word.starts_with('-')) {
      takes_options = word != "--";
      waiting = option_with_value(usage, word);
    } else if (operand != end) {
      if (operand->is_program()) return "files\n";
      operand = std::ranges::find_if(operand + 1, end, &Parameter::is_operand);
    }
  }
  if (waiting) return offer_values(*waiting, typed);
  if (operand != end && (!takes_options || !typed.starts_with('-'))) return offer_values(*operand, typed);
  const std::size_t sign = typed.find('=');
  const Parameter* joined = sign == std::string::npos ? nullptr : option_with_value(usage, typed.substr(0, sign));
  return joined ? offer_values(*joined, typed, sign + 1) : offer_options(usage, typed);
}

}  // namespace

std::string completions_of(const Usage& program, std::span<const Usage> commands, std::span<const std::string> words) {
  const std::string typed = words.empty() ? "" : words.back();
  std::string lines = "words\n";
  if (words.size() <= 1 || (words.size() == 2 && words[0] == "help")) {
    if (typed.starts_with('-')) return offer_options(program, typed);
    for (const Usage& command : commands) lines += offer(typed, command.name, command.description);
    return lines;
  }
  const auto command = std::ranges::find(commands, words[0], &Usage::name);
  return command == commands.end() ? lines : complete_command(*command, words.subspan(1, words.size() - 2), typed);
}

}  // namespace glreel::cli
