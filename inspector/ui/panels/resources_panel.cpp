// The textures, arrays, uniforms and shaders of the current draw. Editing the last two makes a what-if.
#include <imgui.h>
#include <imgui_stdlib.h>

#include "inspector/ui/kit/texture.h"
#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

using Sheet = session::ResourceSheet;

void show_checkers(Box box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::ivec2 count = glm::ceil(box.size() / em());
  list.AddRectFilled(box.low, box.high, IM_COL32(70, 70, 70, 255));
  for (int y = 0; y < count.y; ++y) {
    for (int x = y % 2; x < count.x; x += 2)
      list.AddRectFilled(Point(box.low + glm::vec2(x, y) * em()),
                         Point(glm::min(box.low + glm::vec2(x + 1, y + 1) * em(), glm::vec2(box.high))),
                         IM_COL32(100, 100, 100, 255));
  }
}

/// One line of fields for each column of a matrix. Returns whether any has changed.
bool edit_values(const Sheet::Uniform& uniform, std::vector<double>& values) {
  bool has_changed = false;
  for (std::size_t first = 0; first + uniform.rows <= values.size(); first += uniform.rows) {
    const Id id(first);
    ImGui::SetNextItemWidth(room().x);
    has_changed |=
        ImGui::DragScalarN("##values", ImGuiDataType_Double, &values[first], uniform.rows,
                           uniform.is_whole ? 0.1F : 0.01F, nullptr, nullptr, uniform.is_whole ? "%.0f" : "%.5g");
    note_shown("Values of " + uniform.fact.name, Box::of_item());
    tip("Drag, or double-click to type. The frame is replayed with the new value.");
  }
  return has_changed;
}

class ResourcesPanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    const auto draw = need_draw(workspace);
    asked_ = draw ? workspace.frames.ask(session::ResourceQuery{workspace.frame(), *draw})
                  : Answered<session::ResourceQuery>();
    const Sheet* sheet = draw ? usable(asked_) : nullptr;
    if (!sheet) return;
    if (sheet->textures.empty() && sheet->arrays.empty() && sheet->programs.empty())
      wrapped("This draw uses no textures, arrays or shaders.", color::dim);
    if (!sheet->textures.empty() && section("Textures")) {
      for (std::size_t index = 0; index < sheet->textures.size(); ++index)
        show_texture(workspace, sheet->textures[index], index);
    }
    for (const Sheet::Program& program : sheet->programs) show_program(workspace, program);
    if (sheet->arrays.empty() || !section("Arrays and buffers")) return;
    for (const Sheet::Object& array : sheet->arrays) {
      const Id id(array.title);
      text(array.title);
      show_facts(workspace, array.facts);
      ImGui::Spacing();
    }
  }

 private:
  void show_texture(Workspace& workspace, const Sheet::Object& texture, std::size_t index) {
    const Id id(index);
    wrapped(texture.title);
    if (!texture.picture.empty()) {
      const bool is_large = enlarged_ == index;
      const float width = is_large ? room().x : std::min(room().x, 12 * em());
      const Point size = fitted(texture.picture, {{0, 0}, {width, is_large ? width : 6 * em()}}).size();
      const Box box = canvas("Texture picture", size);
      if (ImGui::IsItemClicked()) enlarged_ = is_large ? std::nullopt : std::optional(index);
      tip("Click to change its size. Texel 0,0 is at the bottom left.");
      show_checkers(box);
      textures_[index].draw({asked_.answer, &texture.picture}, box, Alpha::kept);
      if (button("PNG", "Saves this picture")) save_picture(texture.picture, "texture");
    }
    show_facts(workspace, texture.facts);
    ImGui::Spacing();
  }

  void show_uniform(Workspace& workspace, GLuint program, const Sheet::Uniform& uniform) const {
    const Id id(uniform.name);
    const auto draw = edits_all_draws_ ? std::nullopt : workspace.draw();
    std::vector<analysis::UniformEdit>& edits = workspace.changes.uniforms;
    const auto edit = std::ranges::find_if(edits, [&](const analysis::UniformEdit& each) {
      return each.program == program && each.name == uniform.name && each.draw == draw;
    });
    const bool is_matrix = uniform.values.size() > static_cast<std::size_t>(uniform.rows);
    session::Fact fact = uniform.fact;
    fact.value = edit != edits.end() ? "edited" : (is_matrix ? "by columns" : "");
    show_facts(workspace, {&fact, 1});
    std::vector<double> values = edit != edits.end() ? edit->values : uniform.values;
    if (!edit_values(uniform, values) || !asked_.is_fresh) return;
    (edit != edits.end() ? *edit : edits.emplace_back()) = {program, uniform.name, values, draw};
    workspace.followed.reset();
  }

  void show_shader(Workspace& workspace, const Sheet::Shader& shader) {
    std::map<GLuint, std::string>& applied = workspace.changes.shader_sources;
    const std::string& in_use = applied.contains(shader.name) ? applied[shader.name] : shader.source;
    Draft& draft = drafts_[shader.name];
    if (std::exchange(draft.based_on, in_use) != in_use) draft.text = in_use;
    {
      const Font code(code_font());
      const auto lines =
          static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(draft.text, '\n') + 2, 4, 18));
      ImGui::PushStyleColor(ImGuiCol_FrameBg, color::backdrop);
      ImGui::InputTextMultiline("##source", &draft.text, {room().x, (lines + 0.5F) * ImGui::GetFontSize()},
                                ImGuiInputTextFlags_AllowTabInput);
      ImGui::PopStyleColor();
    }
    note_shown(draft.text, Box::of_item());
    if (button("Apply", "Replays the frame with this source. The trace stays as it is.", Flow::new_line,
               draft.text != in_use)) {
      applied[shader.name] = draft.text;
      workspace.followed.reset();
    }
    if (button("Revert", "Goes back to the recorded source")) {
      applied.erase(shader.name);
      draft = {};
    }
    if (button("Copy")) copy(draft.text);
    if (applied.contains(shader.name) && workspace.trial.is_fresh)
      wrapped(workspace.trial.answer->shader_errors, color::warning);
  }

  void show_program(Workspace& workspace, const Sheet::Program& program) {
    const Id id(program.name);
    for (const Sheet::Shader& shader : program.shaders) {
      const Id own(shader.name);
      if (section(fmt::format("{} {}", shader.stage, shader.name), false)) show_shader(workspace, shader);
    }
    if (program.uniforms.empty() || !section(fmt::format("Uniforms of program {}", program.name))) return;
    toggle("Edit for all draws", edits_all_draws_, "Otherwise a new value counts for this draw alone", Flow::new_line);
    for (const Sheet::Uniform& uniform : program.uniforms) show_uniform(workspace, program.name, uniform);
  }

  struct Draft {
    std::string text, based_on;
  };

  Answered<session::ResourceQuery> asked_;
  std::map<std::size_t, Texture> textures_;
  std::optional<std::size_t> enlarged_;
  std::map<GLuint, Draft> drafts_;
  bool edits_all_draws_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_resources_panel() { return std::make_unique<ResourcesPanel>(); }

}  // namespace glreel::ui
