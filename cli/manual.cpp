// The manual page, which the build writes with `glreel --manual`.
#include <fmt/format.h>

#include <sstream>

#include "cli/usage.h"

namespace glreel::cli {
namespace {

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
.TP
0
Done.
.TP
1
\fBdiagnose\fP found a bug, or \fBreplay \-\-verify\fP or \fBdiff\fP a difference.
.TP
2
Wrong usage, an unusable file, or a trace that could not be written.
.TP
3
The trace is damaged, and the part before the damage was used.
.PP
\fBrecord\fP passes on the status of the program.
.SH FILES
.TP
.I PREFIX/lib/libglreel.so
The recorder. It also works alone:
.nf
LD_PRELOAD=PREFIX/lib/libglreel.so GLREEL_FILE=x.reel PROGRAM
.fi
.TP
.I PREFIX/libexec/glreel\-writer
The process that it starts to write the trace.
.TP
.I $XDG_CONFIG_HOME/glreel/inspector.json
The inspector's layout and recent traces; by default under \fI\(ti/.config\fP.
.SH SEE ALSO
The whole manual starts at \fIPREFIX/share/doc/glreel/README.md\fP.
)";

/// So that dashes and quotes can be copied into a shell, and no line is taken for a request.
std::string roff(std::string_view text, std::string_view space = " ") {
  std::string result = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': result += "\\e"; break;
      case '-': result += "\\-"; break;
      case '\'': result += "\\(aq"; break;
      case '`': result += "\\(ga"; break;
      case ' ': result += space; break;
      default: result += letter;
    }
  }
  return result;
}

std::string entries(const Usage& usage) {
  std::string text;
  for (const Parameter& parameter : usage.parameters)
    text += fmt::format(".TP\n\\fB{}\\fP\n{}.\n", roff(parameter.heading()), roff(parameter.explanation()));
  return text;
}

std::string footer(const Usage& usage) {
  std::string text = ".PP\n";
  std::istringstream lines(usage.footer);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) {
      text += ".PP\n";
    } else {
      text += line.starts_with(' ') ? fmt::format(".nf\n{}\n.fi\n", roff(line)) : roff(line) + '\n';
    }
  }
  return text;
}

}  // namespace

std::string manual_of(const Usage& program, std::span<const Usage> commands) {
  std::string text = fmt::format(
      ".TH GLREEL 1 \"\" \"glreel {0}\"\n.nh\n.ad l\n.SH NAME\nglreel \\- {1}\n.SH SYNOPSIS\n"
      "\\fBglreel\\fP \\fICOMMAND\\fP ...\n.SH DESCRIPTION\n{1}, and names the cause when something is drawn in the "
      "wrong order, flickers or is missing.\n{2}.SH OPTIONS\n{3}.SH COMMANDS\n",
      GLREEL_VERSION, program.description, footer(program), entries(program));
  for (const Usage& command : commands) {
    text += fmt::format(".SS {0}\n\\fBglreel {0}\\fP\n", command.name);
    for (const std::string& part : command.synopsis()) text += roff(part, "\\ ") + '\n';
    text += fmt::format(".PP\n{}.\n{}{}", roff(command.description), entries(command), footer(command));
  }
  return text.append(closing_sections);
}

}  // namespace glreel::cli
