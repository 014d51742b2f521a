// What the diagnosis has found.
#include "inspector/ui/panels/parts.h"
#include "schema/call_printer.h"

namespace glreel::ui {
namespace {

using session::Finding;

void show_details(Workspace& workspace, const Finding& finding) {
  ImGui::Spacing();
  wrapped(finding.message);
  copy_on_right_click(finding.message);
  text("Cause:", color::dim);
  ImGui::SameLine();
  cite(workspace, finding.cause);
  for (const std::string& line : finding.advice) {
    wrapped(line, line.starts_with("Fix") ? color::good : color::dim);
    copy_on_right_click(line);
  }
  ImGui::Spacing();
}

void show_finding(Workspace& workspace, std::size_t index) {
  const Finding& finding = workspace.diagnosis.answer->findings[index];
  const Id id(index);
  const bool is_followed = workspace.followed == index;
  if (row(is_followed)) is_followed ? workspace.followed.reset() : workspace.follow(index);
  const Box box = Box::of_item();
  const float top = box.centre().y - em() / 2;
  ImGui::GetWindowDrawList()->AddCircleFilled({box.low.x + em() / 2, box.centre().y}, em() / 4,
                                              finding.is_bug ? color::warning : color::dim);
  const float end =
      put_text({box.low.x + 1.1F * em(), top}, finding.kind, finding.is_bug ? color::text : color::dim, box.high.x);
  const std::string where = finding.draw ? fmt::format("draw {}", *finding.draw)
                                         : (finding.frame ? fmt::format("frame {}", *finding.frame) : "at the end");
  put_text({std::max(box.high.x - width_of(where) - em() / 4, end + em() / 2), top}, where, color::dim, box.high.x);
  if (!is_followed && ImGui::IsItemHovered())
    tip(fmt::format("{}: {}", finding.is_bug ? "Bug" : "Note", finding.message));
  if (is_followed) show_details(workspace, finding);
}

}  // namespace

void show_findings(Workspace& workspace) {
  const auto& asked = workspace.diagnosis;
  const session::Findings* found = asked.fresh();
  const auto bugs = found ? static_cast<std::size_t>(std::ranges::count(found->findings, true, &Finding::is_bug)) : 0;
  const std::size_t notes = found ? found->findings.size() - bugs : 0;
  heading(
      "Findings",
      !found ? "" : (bugs > 0 ? counted(bugs, "bug") : "no bugs") + (notes > 0 ? ", " + counted(notes, "note") : ""));
  if (asked.failure) return wrapped("The diagnosis has failed: " + asked.failure->message, color::warning);
  if (!found) return text("Looking for faults…", color::dim);
  for (std::size_t index = 0; index < found->findings.size(); ++index) show_finding(workspace, index);
  ImGui::Spacing();
  if (found->findings.empty())
    wrapped(fmt::format("Nothing in the {} examined.", counted(found->frames.size(), "frame")), color::dim);
  for (const auto& [draws, kinds] : found->unjudged) {
    wrapped(fmt::format("Not checked in {}:", draws));
    wrapped(kinds, color::dim);
    ImGui::Spacing();
  }
  if (workspace.tree && std::ranges::count(found->frames, workspace.frame()) == 0 &&
      link(fmt::format("Examine frame {}", workspace.frame())))
    workspace.diagnosed_frame = workspace.frame();
  if (workspace.diagnosed_frame && link("Examine the whole trace")) workspace.diagnosed_frame.reset();
}

}  // namespace glreel::ui
