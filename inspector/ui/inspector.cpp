#include "inspector/ui/inspector.h"

#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

/// Between panes lies room for the grip of their splitter.
float margin() { return std::round(em() / 5); }

enum Axis : std::uint8_t { across, down };

/// Cuts the box in two, at a fraction of it that the user can drag between the limits.
std::array<Box, 2> split(const char* name, Box box, Axis axis, float& fraction, glm::vec2 limits) {
  const float place =
      std::round(box.low[axis] + std::clamp(fraction, limits.x, std::max(limits.x, limits.y)) * box.size()[axis]);
  Box line = box;
  line.low[axis] = line.high[axis] = place;
  if (const float moved = splitter(name, line); moved != place)
    fraction = std::clamp((moved - box.low[axis]) / box.size()[axis], limits.x, std::max(limits.x, limits.y));
  std::array parts = {box, box};
  parts[0].high[axis] = place - margin();
  parts[1].low[axis] = place + margin();
  return parts;
}

/// The same, with the fraction counted from the far end.
std::array<Box, 2> split_from_end(const char* name, Box box, Axis axis, float& fraction, glm::vec2 limits) {
  const float before = 1 - fraction;
  float rest = before;
  const auto parts = split(name, box, axis, rest, {1 - limits.y, 1 - limits.x});
  if (rest != before) fraction = 1 - rest;
  return parts;
}

}  // namespace

void Inspector::take(Request request) {
  for (Panel* panel : {tree_.get(), picture_.get(), model_.get()}) panel->take(request);
}

std::optional<ShellAction> Inspector::show_top(Workspace& workspace, Box box) {
  const Point padding = ImGui::GetStyle().WindowPadding;
  const float steps_top = box.high.y - ImGui::GetFrameHeight() - padding.y;
  const float left = box.low.x + 7.2F * em() + 2 * padding.x;
  const float right = box.high.x - 3.4F * em() - 2 * padding.x;
  std::optional<ShellAction> action;
  pane("transport", {box.low, {left, steps_top}}, Scrolling::none, [&] { show_frame_buttons(workspace); });
  pane("strip", {{left - padding.x, box.low.y}, {right + padding.x, steps_top}}, Scrolling::none,
       [&] { strip_->show(workspace); });
  pane("buttons", {{right, box.low.y}, {box.high.x, steps_top}}, Scrolling::none, [&] {
    if (button("Open", "Open or record another trace (Ctrl+O)", Flow::new_line)) action = ShellAction::open;
    if (button("Keys ", "All keys (F1)", Flow::new_line)) action = ShellAction::help;
  });
  pane("steps", {{box.low.x, steps_top - padding.y}, box.high}, Scrolling::none, [&] {
    show_step_buttons(workspace);
    ImGui::SameLine(left);
    show_step_slider(workspace);
  });
  return action;
}

void Inspector::show_left(Workspace& workspace, Box box) {
  // The findings take no more than they need, and more than their share while one is read.
  const float share =
      workspace.followed ? std::max(workspace.settings.findings_height, 0.6F) : workspace.settings.findings_height;
  const float wanted = std::min(share, (findings_content_ + margin()) / box.size().y);
  float fraction = wanted;
  const auto [findings, tree] = split("Findings splitter", box, down, fraction, {0.05F, 0.8F});
  if (fraction != wanted) workspace.settings.findings_height = fraction;
  pane("findings", findings, Scrolling::vertical, [&] {
    show_findings(workspace);
    const float content = ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y;
    if (std::exchange(findings_content_, content) != content) screen().wake_in(0);
  });
  pane("tree", tree, Scrolling::none, [&] { tree_->show(workspace); });
}

void Inspector::show_centre(Workspace& workspace, Box box) {
  pane("view", box, Scrolling::none, [&] {
    show_alerts(workspace);
    show_view_bar(workspace);
    if (workspace.tree) (workspace.settings.view == CentreView::model ? model_ : picture_)->show(workspace);
  });
}

void Inspector::show_right(Workspace& workspace, Box box) {
  const auto [upper, source] =
      split_from_end("Source splitter", box, down, workspace.settings.source_height, {0.08F, 0.85F});
  Box below_tabs = upper;
  pane("tabs", upper, Scrolling::none, [&] {
    tabs(panel_names, workspace.settings.panel);
    below_tabs.low.y = ImGui::GetItemRectMax().y;
  });
  const auto index = static_cast<std::size_t>(workspace.settings.panel);
  pane(panel_names.at(index).option, below_tabs, Scrolling::vertical, [&] { side_.at(index)->show(workspace); });
  pane("source", source, Scrolling::none, [&] { source_->show(workspace); });
}

std::optional<ShellAction> Inspector::show(Workspace& workspace) {
  Settings& settings = workspace.settings;
  const Point size = ImGui::GetIO().DisplaySize;
  const float status_top = size.y - ImGui::GetFrameHeight() - 2 * margin();
  const float padding = ImGui::GetStyle().WindowPadding.y;
  std::optional<ShellAction> action;
  if (workspace.info) {
    const float strip_before = settings.strip_height * em() / status_top;
    float strip = strip_before;
    const auto [top, main] =
        split("Strip splitter", {{0, 0}, {size.x, status_top - 1}}, down, strip, {6.1F * em() / status_top, 0.4F});
    if (strip != strip_before) settings.strip_height = strip * status_top / em();
    const auto [rest, right] = split_from_end("Right splitter", main, across, settings.right_width, {0.12F, 0.6F});
    const float left_before = settings.left_width * size.x / rest.size().x;
    float left_share = left_before;
    const auto [left, centre] = split("Left splitter", rest, across, left_share, {0.1F, 0.7F});
    if (left_share != left_before) settings.left_width = left_share * rest.size().x / size.x;
    action = show_top(workspace, top);
    show_left(workspace, left);
    show_centre(workspace, centre);
    show_right(workspace, right);
  }
  ImGui::GetWindowDrawList()->AddRectFilled({0, status_top}, {size.x, status_top + 1}, color::line);
  pane("status", {{0, status_top + margin() - padding}, size + Point(0, padding)}, Scrolling::none,
       [&] { show_status(workspace); });
  return action;
}

}  // namespace glreel::ui
