#include <fmt/format.h>

#include "inspector/ui/panels.h"
#include "inspector/ui/theme.h"
#include "schema/enum_names.h"

namespace glreel::ui {
namespace {

std::string describe(const analysis::DrawSummary& draw) {
  std::string remark = fmt::format("call {}", draw.origin.call);
  if (!draw.lists.empty()) remark += fmt::format(", in list {}", fmt::join(draw.lists, " > "));
  if (draw.mode) remark += fmt::format(", {} vertices", draw.vertices);
  if (draw.instances != 1) remark += fmt::format(", in each of {} instances", draw.instances);
  return remark;
}

void show_state(const analysis::View& view) {
  const auto row = [](const char* name, std::string_view value) {
    text(name, color::dim);
    ImGui::SameLine(8 * em());
    text(value);
  };
  const auto on_off = [](bool is_on) { return is_on ? "on" : "off"; };
  const auto named = [](GLenum value) { return find_enum_name(value) ? find_enum_name(value) : "off"; };
  const analysis::OrderState& state = view.state;
  row("Depth test", named(state.tests_depth ? state.depth_function : GL_NONE));
  row("Depth writes", on_off(state.writes_depth));
  row("Polygon offset", on_off(state.offsets_polygons));
  row("Blending", on_off(state.blends));
  row("Culling", named(state.culled_face));
  if (view.primitive_mask.empty()) return;
  const auto covered = std::ranges::count(view.primitive_mask.pixels, 1);
  row("Covers", covered > 0 ? fmt::format("{} pixels", fmt::group_digits(covered)) : "no pixel");
}

}  // namespace

void show_step(const analysis::FrameOutline& outline, analysis::Position position, const analysis::View& view) {
  if (position) {
    heading(fmt::format("Draw {}, primitive {}", position->draw, position->primitive),
            describe(outline.draws[position->draw]));
  } else {
    heading(fmt::format("Frame {} as presented", outline.frame), "with the state at its end");
  }
  ImGui::BeginChild("calls", {-16 * em(), 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  if (!position) {
    wrapped_text(
        "Choose a draw, or press Right to build the picture up one primitive at a time. "
        "Up and Down step by draw, Page Up and Page Down by frame.",
        color::dim);
  }
  ImGui::PushFont(code_font());
  for (const std::string& line : view.calls) text(line);
  ImGui::PopFont();
  ImGui::EndChild();
  ImGui::SameLine(0, em());
  ImGui::BeginChild("state");
  show_state(view);
  ImGui::EndChild();
}

}  // namespace glreel::ui
