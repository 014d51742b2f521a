// What main.cpp declares, as plain data, and all that is made of it: help, the manual page and completion.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glreel::cli {

struct Parameter {
  std::vector<std::string> names;  // the short one first; none for an operand
  std::string value;               // like FILE; empty for a flag
  std::string description;
  bool is_required = false;

  [[nodiscard]] bool is_operand() const { return names.empty(); }
  /// Whether all words from this one on are another program's.
  [[nodiscard]] bool is_program() const { return is_operand() && value == "PROGRAM"; }
  /// The names that its value is made of, if there is a list of them.
  [[nodiscard]] std::vector<std::string> choices() const;
  /// Like "-o, --output FILE".
  [[nodiscard]] std::string heading() const;
  /// With the choices.
  [[nodiscard]] std::string explanation() const;
};

struct Usage {
  std::string name, description;
  std::string footer;  // in which indented lines are to be typed
  std::vector<Parameter> parameters;

  /// The parts of a line like "FILE --frame N [--json]".
  [[nodiscard]] std::vector<std::string> synopsis() const;
};

std::string help_of(const Usage& command);
std::string help_of(const Usage& program, std::span<const Usage> commands);
/// In roff.
std::string manual_of(const Usage& program, std::span<const Usage> commands);
/// For the scripts in packaging/. `words` come after "glreel", and end with the one that is being typed. The first line
/// is "traces", "files", "folders", "programs", or "words". Those then follow, each with a tab and its meaning.
std::string completions_of(const Usage& program, std::span<const Usage> commands, std::span<const std::string> words);

}  // namespace glreel::cli
