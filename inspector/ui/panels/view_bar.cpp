// What the centre shows: which buffer of which target, under which overlay, and with a finding or a what-if.
#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

void choose_target(Workspace& workspace) {
  constexpr float width = 8.3F;
  const session::FrameTree& tree = *workspace.tree;
  const session::TargetView* shown = workspace.view.answer.get();
  if (tree.targets.size() > 1) {
    std::vector<std::string> names = {"Follow the step"};
    std::vector<std::string> helps = {"Whatever the current step paints on"};
    for (const auto& target : tree.targets) {
      names.push_back(target.name);
      helps.push_back(target.description);
    }
    continue_line(width * em());
    const std::string_view followed = !workspace.chosen_target && shown && shown->target < tree.targets.size()
                                          ? std::string_view(tree.targets[shown->target].name)
                                          : "";
    if (const auto picked = combo("Target", workspace.chosen_target ? *workspace.chosen_target + 1 : 0, names, width,
                                  helps, followed)) {
      workspace.chosen_target = *picked > 0 ? std::optional(*picked - 1) : std::nullopt;
      workspace.followed.reset();
    }
    tip("The window or framebuffer object that is shown");
  }
  if (!shown || shown->view.color_buffers < 2) return;
  std::vector<std::string> buffers(shown->view.color_buffers);
  for (std::size_t index = 0; index < buffers.size(); ++index) buffers[index] = fmt::format("Output {}", index);
  continue_line(6 * em());
  if (const auto picked = combo("Output", workspace.color_buffer, buffers, 6))
    workspace.color_buffer = static_cast<int>(*picked);
  tip("This draw writes several colour buffers at once");
}

void choose_overlay(Workspace& workspace) {
  constexpr float width = 7.9F;
  std::vector<std::string> names;
  std::vector<std::string> helps;
  for (const Name& name : overlay_names) {
    names.emplace_back(name.label);
    helps.emplace_back(name.help);
  }
  continue_line(width * em());
  if (const auto picked = combo("Overlay", static_cast<std::size_t>(workspace.overlay), names, width, helps))
    workspace.overlay = static_cast<illustration::OverlayKind>(*picked);
  tip("What is laid over the picture (W)");
  toggle("Outline", workspace.settings.shows_outlines,
         "The current primitive in yellow and its draw in blue, even where they are hidden or culled (O)");
}

void show_finding_bar(Workspace& workspace, const session::Finding& finding) {
  label(finding.kind, finding.is_bug ? color::warning : color::text);
  if (!finding.fixed.empty()) toggle("Show the fix", workspace.shows_fix, "The frame, replayed with the fix (F)");
  if (button("Close", "Back to stepping (Escape)")) workspace.followed.reset();
}

void show_what_if_bar(Workspace& workspace) {
  label("What if: ", color::changed);
  tabs(comparison_names, workspace.comparison, Flow::follow);
  if (button("Reset", "Takes back all changes (R)")) workspace.changes = {};
}

}  // namespace

void show_view_bar(Workspace& workspace) {
  tabs(view_names, workspace.settings.view);
  if (!workspace.tree) return;
  choose_target(workspace);
  if (workspace.settings.view == CentreView::model) return;
  choose_overlay(workspace);
  if (const session::Finding* finding = workspace.finding()) {
    show_finding_bar(workspace, *finding);
  } else if (workspace.changes.size() > 0) {
    show_what_if_bar(workspace);
  }
}

}  // namespace glreel::ui
