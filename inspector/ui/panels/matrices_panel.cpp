// The matrix stacks and matrix uniforms of the current draw.
#include "inspector/ui/panels/parts.h"
#include "inspector/ui/panels/precision_plot.h"

namespace glreel::ui {
namespace {

void show_entries(const glm::mat4& matrix) {
  const Font code(code_font());
  const Box box = canvas("Matrix", {std::min(room().x, 24 * em()), 4 * ImGui::GetFontSize()});
  std::string all;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const float value = matrix[column][row] + 0.0F;
      const std::string digits = fmt::format("{:.4g}", value);
      put_text(
          {box.x_at((column + 1) / 4.0) - width_of(digits), box.low.y + static_cast<float>(row) * ImGui::GetFontSize()},
          digits, value == glm::mat4(1)[column][row] ? color::dim : color::text);
      all += fmt::format("{}{}", value, column < 3 ? " " : "\n");
    }
  }
  tip("As on paper: a translation stands in the last column. Right-click to copy.");
  copy_on_right_click(all);
}

void show_level(Workspace& workspace, const session::MatrixLevel& level) {
  wrapped(level.meaning);
  copy_on_right_click(level.meaning);
  if (level.value != glm::mat4(1)) show_entries(level.value);
  if (level.has_earlier_calls) text("After many more calls:", color::dim);
  for (std::size_t index = 0; index < level.calls.size(); ++index) {
    const Id id(index);
    cite(workspace, level.calls[index], level.calls[index].text);
  }
}

class MatricesPanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    const auto draw = need_draw(workspace);
    const auto asked =
        draw ? workspace.frames.ask(session::StateQuery{workspace.frame(), *draw}) : Answered<session::StateQuery>();
    const session::StateSheet* sheet = draw ? usable(asked) : nullptr;
    if (!sheet) return;
    if (sheet->matrices.empty()) wrapped("This draw's shaders have no mat4 uniforms.", color::dim);
    for (const session::MatrixStack& stack : sheet->matrices) {
      for (std::size_t level = 0; level < stack.levels.size(); ++level) {
        const std::string title = level == 0 ? stack.name : fmt::format("{}, {} below the top", stack.name, level);
        const Id id(title);
        if (section(title, level == 0)) show_level(workspace, stack.levels[level]);
      }
    }
    if (sheet->depth_scale && sheet->depth_format.bits > 0 && section("Depth precision")) show_precision(*sheet);
  }
};

}  // namespace

std::unique_ptr<Panel> make_matrices_panel() { return std::make_unique<MatricesPanel>(); }

}  // namespace glreel::ui
