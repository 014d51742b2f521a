#include <fmt/format.h>

#include "inspector/ui/panels.h"
#include "inspector/ui/theme.h"

namespace glreel::ui {
namespace {

/// In rows, as mathematics writes it, with the entries that the identity has too dimmed.
void show_matrix(const glm::mat4& matrix) {
  if (matrix == glm::mat4(1)) return text("identity", color::dim);
  ImGui::PushFont(code_font());
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const float value = matrix[column][row] + 0.0F;  // which turns -0 into 0
      const float size = std::abs(value);
      const bool is_plain = value == 0 || (size >= 1e-3F && size < 1e3F);
      const std::string entry =
          is_plain ? fmt::format("{:8.{}f}", value, size < 10 ? 4 : 2) : fmt::format("{:8.1e}", value);
      if (column > 0) ImGui::SameLine(0, em() / 2);
      text(entry, value == (row == column ? 1.0F : 0.0F) ? color::dim : ImGui::GetColorU32(ImGuiCol_Text));
    }
  }
  ImGui::PopFont();
}

void show_stack(const analysis::MatrixStack& stack, const std::string& remark) {
  heading(stack.name, remark);
  show_matrix(stack.levels[0]);
  ImGui::PushID(stack.name.c_str());
  for (std::size_t below = 1; below < stack.levels.size(); ++below) {
    const std::string label = fmt::format("{} below the top", below);
    if (ImGui::TreeNodeEx(label.c_str(), ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
      show_matrix(stack.levels[below]);
    }
  }
  ImGui::PopID();
  ImGui::Dummy({0, em() / 3});
}

}  // namespace

void show_matrices(const analysis::View& view) {
  for (const analysis::MatrixStack& uniform : view.uniforms) show_stack(uniform, "uniform");
  for (const analysis::MatrixStack& stack : view.stacks)
    show_stack(stack, fmt::format("stack of {}", stack.levels.size()));
  if (!view.uniforms.empty() || !view.stacks.empty()) return;
  heading("Matrices");
  wrapped_text("This context has no matrix stacks, and no program with a mat4 uniform is in use.", color::dim);
}

}  // namespace glreel::ui
