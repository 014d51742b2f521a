// The buttons and the slider that move through frames and primitives.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <sstream>

#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

std::string describe_moment(const Workspace& workspace) {
  const session::FrameTree& tree = *workspace.tree;
  const Moment& moment = workspace.moment;
  if (moment.other) {
    const std::string& call = tree.nodes[tree.other_nodes[*moment.other]].label;
    return "After " + call.substr(0, call.find('('));
  }
  if (!moment.position) return "The frame as presented";
  return fmt::format("Draw {} of {}, primitive {} of {}", moment.position->draw, tree.outline.draws(),
                     moment.position->primitive, tree.outline.end_of(moment.position->draw).primitive + 1);
}

void mark_draws(const Workspace& workspace, Box track) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const analysis::FrameOutline& outline = workspace.tree->outline;
  const auto x_of = [&](std::uint64_t step) {
    return std::round(track.x_at(static_cast<double>(step) / static_cast<double>(outline.steps() + 1)));
  };
  const auto fill = [&](std::uint64_t from, std::uint64_t to, ImU32 color, float top = 0) {
    list.AddRectFilled({x_of(from), track.low.y + top * track.size().y},
                       {std::max(x_of(to), x_of(from) + 2), track.high.y}, color);
  };
  const std::uint64_t current =
      workspace.moment.other && !workspace.moment.position ? 0 : outline.index_of(workspace.moment.position) + 1;
  fill(0, current, color::selected);
  if (const auto draw = workspace.draw()) fill(outline.starts[*draw], outline.starts[*draw + 1], color::accent);
  float last_tick = track.low.x;
  for (const std::uint64_t start : outline.starts) {
    if (x_of(start) >= last_tick + em() / 3)
      list.AddRectFilled({last_tick = x_of(start), track.low.y}, {x_of(start) + 1, track.high.y}, color::pane);
  }
  for (const session::Finding& finding : workspace.findings()) {
    if (const auto draw = workspace.draw_of(finding); draw && finding.is_bug)
      fill(outline.starts[*draw], outline.starts[*draw + 1], color::warning, 0.75F);
  }
  const float grab = std::clamp(x_of(current), track.low.x + em() / 5, track.high.x - em() / 5);
  list.AddRectFilled({grab - em() / 5, track.low.y - em() / 5}, {grab + em() / 5, track.high.y + em() / 5}, color::text,
                     2);
}

}  // namespace

void show_frame_buttons(Workspace& workspace) {
  if (icon_button(Icon::back, "Frame back", "The frame before (Page Up)")) workspace.step_frame(Heading::back);
  ImGui::SameLine(0, em() / 5);
  if (icon_button(workspace.playing ? Icon::pause : Icon::play, workspace.playing ? "Pause" : "Play",
                  "Play or pause (Space)"))
    workspace.set_playing(!workspace.playing);
  ImGui::SameLine(0, em() / 5);
  if (icon_button(Icon::forward, "Frame forward", "The next frame (Page Down)")) workspace.step_frame(Heading::forward);
  label("Frame");
  ImGui::SameLine();
  std::string typed = std::to_string(workspace.playhead());
  ImGui::SetNextItemWidth(room().x);
  if (std::uint64_t frame = 0;
      ImGui::InputText("##frame", &typed, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
      std::istringstream(typed) >> frame)
    workspace.go_to_frame(frame);
  note_shown("Frame number", Box::of_item());
  tip(fmt::format("From 0 to {}. Type a number and press Enter.", workspace.info->frames - 1));
}

void show_step_buttons(Workspace& workspace) {
  if (icon_button(Icon::far_back, "Draw back", "The draw before (Up)")) workspace.step_draw(Heading::back);
  ImGui::SameLine(0, em() / 5);
  if (icon_button(Icon::back, "Primitive back", "The primitive before (Left)")) workspace.step_primitive(Heading::back);
  ImGui::SameLine(0, em() / 5);
  if (icon_button(Icon::forward, "Primitive forward", "The next primitive (Right)"))
    workspace.step_primitive(Heading::forward);
  ImGui::SameLine(0, em() / 5);
  if (icon_button(Icon::far_forward, "Draw forward", "The next draw (Down)")) workspace.step_draw(Heading::forward);
}

void show_step_slider(Workspace& workspace) {
  if (!workspace.tree) return;
  const analysis::FrameOutline& outline = workspace.tree->outline;
  const float caption_width = std::min(std::max(18 * em(), width_of(describe_moment(workspace))), room().x / 2);
  const Box box = canvas("Primitives", {room().x - caption_width - em() / 2, ImGui::GetFrameHeight()});
  const Box track{{box.low.x, box.low.y + em() / 3}, {box.high.x, box.high.y - em() / 3}};
  if (ImGui::IsItemActive()) {
    const auto position = outline.at_index(
        static_cast<std::uint64_t>(track.fraction_at(mouse().x) * static_cast<double>(outline.steps() + 1)));
    if (Moment{position} != workspace.moment || workspace.finding()) workspace.go_to({position});
  }
  tip(fmt::format("Drag to build the picture up in drawing order, through {} primitives.",
                  fmt::group_digits(outline.steps())));
  ImGui::GetWindowDrawList()->AddRectFilled(track.low, track.high, color::line);
  mark_draws(workspace, track);
  put_text({box.high.x + em() / 2, box.centre().y - em() / 2}, describe_moment(workspace), color::text,
           box.high.x + caption_width + em());
}

}  // namespace glreel::ui
