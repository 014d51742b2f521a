// The vertices of the current draw, through every space.
#include <fmt/ranges.h>

#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

using session::VertexQuery;
using session::VertexTable;

class VerticesPanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    if (!need_draw(workspace)) return;
    const analysis::Step step = *workspace.moment.position;
    const auto asked = workspace.frames.ask(VertexQuery{workspace.frame(), step, first_});
    const VertexTable* table = usable(asked);
    if (!table) return;
    heading(fmt::format("Primitive {}", asked.query->step.primitive), table->fate);
    if (!table->remark.empty()) wrapped(table->remark, color::dim);
    const bool is_new_step = asked.is_fresh && std::exchange(shown_step_, step) != step;
    if (!table->corners.empty()) show_corner(workspace, *table);
    ImGui::Spacing();
    if (table->vertices > 0) show_table(workspace, *table, is_new_step && !std::exchange(was_clicked_, false));
  }

 private:
  /// One vertex, with the spaces from top to bottom.
  void show_corner(Workspace& workspace, const VertexTable& table) {
    auto chosen = std::ranges::find(table.corners, corner_, &VertexTable::Row::vertex);
    if (chosen == table.corners.end()) chosen = table.corners.begin();
    label("Vertex");
    for (const VertexTable::Row& corner : table.corners) {
      if (tab(fmt::to_string(corner.vertex), &corner == &*chosen)) corner_ = corner.vertex;
    }
    if (!chosen->outside.empty()) wrapped("It lies beyond these planes: " + chosen->outside, color::warning);
    std::vector<session::Fact> facts;
    for (std::size_t column = 0; column < std::min(table.columns.size(), chosen->cells.size()); ++column)
      facts.push_back({table.columns[column], chosen->cells[column]});
    show_facts(workspace, facts);
  }

  void show_row(Workspace& workspace, const VertexTable& table, const VertexTable::Row& vertex) {
    if (std::ranges::count(table.corners, vertex.vertex, &VertexTable::Row::vertex) > 0)
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, color::selected);
    const Point at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##vertex", false, ImGuiSelectableFlags_SpanAllColumns) && vertex.primitive) {
      workspace.go_to({analysis::Step{*workspace.draw(), *vertex.primitive}}, true);
      corner_ = vertex.vertex;
      was_clicked_ = true;
    }
    if (ImGui::IsItemHovered()) copy_on_right_click(fmt::format("{}", fmt::join(vertex.cells, "\t")));
    ImGui::SetCursorScreenPos(at);
    text(fmt::to_string(vertex.vertex), vertex.outside.empty() ? color::dim : color::warning);
    for (const std::string& cell : vertex.cells) {
      if (ImGui::TableNextColumn()) text(cell);
    }
  }

  static void show_heads(const VertexTable& table) {
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    for (const std::string& column : table.columns) {
      ImGui::TableNextColumn();
      text(column, color::dim);
      explain(column);
    }
  }

  void show_table(Workspace& workspace, const VertexTable& table, bool follows_primitive) {
    constexpr std::size_t most_columns = 60;
    const Font code(code_font());
    const float height = ImGui::GetFontSize() + 2 * ImGui::GetStyle().CellPadding.y;
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingFixedFit;
    if (table.columns.size() > most_columns ||
        !ImGui::BeginTable("vertices", static_cast<int>(table.columns.size()) + 1, flags,
                           {0, std::max(room().y, 7 * height)}))
      return;
    show_heads(table);
    if (follows_primitive && !table.corners.empty())
      ImGui::SetScrollY((static_cast<float>(table.corners.back().vertex) + 3.5F) * height - ImGui::GetWindowHeight());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(table.vertices), height);
    while (clipper.Step()) {
      for (auto number = static_cast<std::uint32_t>(clipper.DisplayStart);
           number < static_cast<std::uint32_t>(clipper.DisplayEnd); ++number) {
        const Id id(number);
        ImGui::TableNextRow(0, height);
        ImGui::TableNextColumn();
        const std::size_t index = table.page.empty() ? 0 : number - table.page[0].vertex;
        if (index < table.page.size()) show_row(workspace, table, table.page[index]);
      }
    }
    // Pages overlap by half, so that one holds all that is in sight.
    constexpr std::uint32_t stride = VertexQuery::page_size / 2;
    const std::uint32_t first = static_cast<std::uint32_t>(ImGui::GetScrollY() / height) / stride * stride;
    if (std::exchange(first_, first) != first) screen().wake_in(0);
    ImGui::EndTable();
  }

  std::uint32_t first_ = 0;
  std::uint32_t corner_ = 0;
  analysis::Position shown_step_;
  bool was_clicked_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_vertices_panel() { return std::make_unique<VerticesPanel>(); }

}  // namespace glreel::ui
