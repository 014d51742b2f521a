#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

std::string help_for(const session::Fact& fact) {
  std::string help = fact.name + " = " + fact.value;
  if (fact.before)
    help += fact.before->empty() ? "\nSet since the draw before." : "\nAt the draw before: " + *fact.before;
  return fact.default_value ? help + "\nGL's default: " + *fact.default_value : help;
}

/// Of a place that does not fit, the line or the offset says more than the start of the name.
std::string shortened(const std::string& place, float width) {
  const std::size_t end = place.find_last_of(":+");
  return width_of(place) <= width ? place : "…" + (end == std::string::npos ? "" : place.substr(end));
}

}  // namespace

std::string place_of(const session::Citation& citation) {
  return citation.place() ? citation.place()->label : fmt::format("call {}", citation.call);
}

void cite(Workspace& workspace, const session::Citation& citation, std::string_view name) {
  const std::string place = place_of(citation);
  if (link(name.empty() ? place : name)) workspace.cited = citation;
  if (ImGui::IsItemHovered())
    tip(fmt::format("{}\ncall {}{}", citation.text, citation.call, citation.place() ? " at " + place : ""));
  copy_on_right_click(citation.text);
}

void show_facts(Workspace& workspace, std::span<const session::Fact> facts) {
  const float height = ImGui::GetTextLineHeightWithSpacing();
  const float gap = em() / 2;
  float widest_name = 0;
  for (const session::Fact& fact : facts) widest_name = std::max(widest_name, width_of(fact.name));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(facts.size()), height);
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const session::Fact& fact = facts[index];
      const Id id(index);
      const Box line = Box::at_cursor({room().x, ImGui::GetFontSize()});
      const float value_left = line.low.x + std::min(widest_name + 2 * gap, line.size().x * 0.47F);
      const std::string place =
          fact.set_by ? shortened(place_of(*fact.set_by), line.high.x - value_left - width_of(fact.value) - gap) : "";
      const float link_width = width_of(place);
      ImGui::InvisibleButton("fact", {std::max(line.size().x - link_width - gap, 1.0F), line.size().y});
      if (fact.before)
        ImGui::GetWindowDrawList()->AddRectFilled({line.low.x - em() / 4, line.low.y},
                                                  {line.low.x - em() / 8, line.high.y}, color::changed);
      put_text(line.low, fact.name, fact.before ? color::changed : color::dim, value_left - gap);
      put_text({value_left, line.low.y}, fact.value, color::text, line.high.x - link_width - gap / 2);
      if (ImGui::IsItemHovered()) explain(fact.name, help_for(fact));
      copy_on_right_click(fact.value);
      if (!fact.set_by) continue;
      ImGui::SameLine();
      ImGui::SetCursorScreenPos({line.high.x - link_width, line.low.y});
      cite(workspace, *fact.set_by, place);
    }
  }
}

std::optional<std::size_t> need_draw(Workspace& workspace) {
  if (!workspace.tree || workspace.draw()) return workspace.tree ? workspace.draw() : std::nullopt;
  const analysis::FrameOutline& outline = workspace.tree->outline;
  if (outline.draws() == 0) {
    wrapped("This frame has no draws.", color::dim);
    return std::nullopt;
  }
  wrapped("This is about one draw. Choose it in the tree or in a pixel's history, or step to it with the arrow keys.",
          color::dim);
  const std::size_t offered = workspace.tree->scene_draw.value_or(0);
  if (button(fmt::format("Go to draw {}", offered), {}, Flow::new_line)) workspace.go_to({outline.end_of(offered)});
  return std::nullopt;
}

void legend_key(ImU32 color, std::string_view meaning, Flow flow) {
  const Point size(1.5F * em() + width_of(meaning), em());
  if (flow == Flow::follow) continue_line(size.x);
  const Point at = ImGui::GetCursorScreenPos();
  ImGui::Dummy(size);
  ImGui::GetWindowDrawList()->AddRectFilled(Point(at + em() * Point(0, 0.15F)), Point(at + em() * Point(0.75F, 0.9F)),
                                            color, 2);
  put_text(at + Point(em(), 0), meaning, color::dim);
}

}  // namespace glreel::ui
