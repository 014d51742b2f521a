#include <fmt/format.h>

#include "inspector/ui/panels.h"
#include "inspector/ui/theme.h"
#include "schema/enum_names.h"

namespace glreel::ui {
namespace {

/// Short enough for a narrow column; the step panel has the call in full.
std::string label_of(const analysis::DrawSummary& draw) {
  const bool is_named_by_mode = draw.mode && !has_trait(draw.function, trait::rectangle);
  std::string_view label = is_named_by_mode ? mode_name(*draw.mode) : name_of(draw.function);
  if (label.starts_with("GL_")) label.remove_prefix(3);
  return std::string(label);
}

void show_row(const analysis::FrameOutline& outline, std::size_t row, analysis::Position& position) {
  const bool is_draw = row < outline.draws.size();
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const std::string number = is_draw ? fmt::to_string(row) : "##presented";
  if (ImGui::Selectable(number.c_str(), row == (position ? position->draw : outline.draws.size()),
                        ImGuiSelectableFlags_SpanAllColumns)) {
    position = is_draw ? analysis::Position(outline.end_of(row)) : std::nullopt;
  }
  ImGui::TableNextColumn();
  if (!is_draw) return text("As presented");
  const analysis::DrawSummary& draw = outline.draws[row];
  text(label_of(draw));
  if (!draw.lists.empty()) {
    ImGui::SameLine();
    text(fmt::format("list {}", draw.lists.back()), color::dim);
  }
  ImGui::TableNextColumn();
  text(draw.mode ? fmt::to_string(draw.primitives) : "", color::dim);
}

}  // namespace

void show_draws(const analysis::FrameOutline& outline, analysis::Position& position, bool scroll_to_position) {
  heading("Draws", fmt::format("{} in frame {}", outline.draws.size(), outline.frame));
  if (!ImGui::BeginTable("draws", 3, ImGuiTableFlags_ScrollY)) return;
  ImGui::TableSetupColumn("#", ImGuiTableColumnFlags_WidthFixed,
                          ImGui::CalcTextSize(fmt::to_string(outline.draws.size()).c_str()).x);
  ImGui::TableSetupColumn("Mode", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Prims", ImGuiTableColumnFlags_WidthFixed, 3 * em());
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  const float row_height = em() + 2 * ImGui::GetStyle().CellPadding.y;
  if (scroll_to_position) {
    const float top = row_height * static_cast<float>(position ? position->draw : outline.draws.size());
    const float seen = std::max(ImGui::GetWindowHeight() - 3 * row_height, 0.0F);
    ImGui::SetScrollY(std::max(std::clamp(ImGui::GetScrollY(), top - seen, top), 0.0F));
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(outline.draws.size()) + 1, row_height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) show_row(outline, row, position);
  }
  ImGui::EndTable();
}

}  // namespace glreel::ui
