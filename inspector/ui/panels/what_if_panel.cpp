// Changes to replay the frame with.
#include <fmt/ranges.h>

#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

constexpr float label_width = 7.6F;  // in ems

struct Switch {
  const char* label;
  const char* setting;   // as `replay --set` names it
  const char* variable;  // of GL's
  std::vector<std::string> values;
};

const std::vector<Switch>& draw_switches() {
  static const std::vector<Switch> all = {
      {"Depth test", "depth-test", "GL_DEPTH_TEST", {"on", "off"}},
      {"Depth function",
       "depth-func",
       "GL_DEPTH_FUNC",
       {"less", "lequal", "equal", "gequal", "greater", "notequal", "always", "never"}},
      {"Depth writes", "depth-mask", "GL_DEPTH_WRITEMASK", {"on", "off"}},
      {"Blending", "blend", "GL_BLEND", {"on", "off", "src-alpha,one-minus-src-alpha", "one,one"}},
      {"Culling", "cull", "GL_CULL_FACE", {"off", "back", "front"}},
      {"Front face", "front-face", "GL_FRONT_FACE", {"ccw", "cw"}},
      {"Polygon offset", "polygon-offset", "GL_POLYGON_OFFSET_FILL", {"off", "-1,-1", "1,1"}},
  };
  return all;
}

void start_row(const char* name, bool is_changed, std::string_view term = {}, std::string_view help = {}) {
  label(name, is_changed ? color::changed : color::dim);
  explain(term, help);
  ImGui::SameLine(label_width * em());
}

std::string recorded_value(const session::StateSheet* sheet, std::string_view variable) {
  const auto found = sheet ? std::ranges::find(sheet->settings, variable, &session::Fact::name)
                           : std::vector<session::Fact>::const_iterator();
  if (!sheet || found == sheet->settings.end()) return "as recorded";
  return fmt::format("as recorded: {}",
                     found->value == "true" ? "on" : (found->value == "false" ? "off" : found->value));
}

void show_switch(Workspace& workspace, const Switch& choice, std::optional<std::size_t> draw,
                 const session::StateSheet* sheet) {
  const auto value = workspace.change(choice.setting, draw);
  std::vector<std::string> names = {recorded_value(sheet, choice.variable)};
  names.insert(names.end(), choice.values.begin(), choice.values.end());
  if (value && std::ranges::count(names, *value) == 0) names.push_back(*value);
  start_row(choice.label, value.has_value(), choice.variable);
  const std::size_t chosen = value ? std::ranges::find(names, *value) - names.begin() : 0;
  if (const auto picked = combo(fmt::format("{} choice", choice.label), chosen, names, room().x / em()))
    workspace.set_change(choice.setting, draw, *picked > 0 ? std::optional(names[*picked]) : std::nullopt);
}

void show_order(Workspace& workspace, std::size_t draw) {
  const std::string value = workspace.change("order", draw).value_or("");
  const int own = static_cast<int>(draw);
  int place = value.find('-') == std::string::npos
                  ? own
                  : static_cast<int>(std::strtol(&value[value.find('-') + 1], nullptr, 10));
  const int before = place;
  const int last = static_cast<int>(workspace.tree->outline.draws()) - 1;
  start_row("Order", place != own, {},
            "Where among the frame's draws this one is made. It does not pass a clear or a change of target.");
  if (icon_button(Icon::back, "Earlier", "One draw earlier")) --place;
  ImGui::SameLine(0, em() / 5);
  if (icon_button(Icon::forward, "Later", "One draw later")) ++place;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(room().x);
  ImGui::SliderInt("##order", &place, 0, last,
                   place == own ? "as recorded" : (place < own ? "before draw %d" : "after draw %d"));
  place = std::clamp(place, 0, last);
  if (place != before)
    workspace.set_change(
        "order", draw,
        place == own ? std::nullopt : std::optional(fmt::format("{}-{}", place < own ? "before" : "after", place)));
}

void show_plane(Workspace& workspace, const char* name, const char* setting, double recorded, glm::dvec2 limits,
                bool is_perspective) {
  const auto value = workspace.change(setting, std::nullopt);
  double distance = value ? std::strtod(value->c_str(), nullptr) : recorded;
  const Id id(setting);
  start_row(name, value.has_value(), "Depth precision", "Drag, or Ctrl-click to type.");
  ImGui::SetNextItemWidth(room().x);
  if (ImGui::SliderScalar("##plane", ImGuiDataType_Double, &distance, &limits.x, &limits.y, "%.5f",
                          ImGuiSliderFlags_NoRoundToFormat | (is_perspective ? ImGuiSliderFlags_Logarithmic : 0)))
    workspace.set_change(setting, std::nullopt, fmt::format("{:.4g}", distance));
  note_shown(fmt::format("{} slider", name), Box::of_item());
}

void show_planes(Workspace& workspace) {
  const auto scale = workspace.view.answer && workspace.view.answer->target < workspace.tree->targets.size()
                         ? workspace.tree->targets[workspace.view.answer->target].depth_scale
                         : std::nullopt;
  if (!scale) return wrapped("No projection was found on this target, so its planes cannot be moved.", color::dim);
  const double near = std::max(scale->near_plane, scale->is_perspective ? 1e-6 : scale->near_plane);
  const double far = std::min(scale->far_plane, 1e9);
  const glm::dvec2 limits = scale->is_perspective ? glm::dvec2(std::min(near / 10, 0.01), std::max(far * 100, 100.0))
                                                  : glm::dvec2(near - 2 * (far - near), far + 2 * (far - near));
  show_plane(workspace, "Near plane", "near", scale->near_plane, {limits.x, scale->is_perspective ? far : limits.y},
             scale->is_perspective);
  show_plane(workspace, "Far plane", "far", far, {scale->is_perspective ? near : limits.x, limits.y},
             scale->is_perspective);
}

/// Returns whether it is to be taken back.
bool show_change(const std::string& description) {
  const Id id(description);
  const bool is_removed = button("Undo", {}, Flow::new_line);
  ImGui::SameLine();
  label(description, color::text);
  return is_removed;
}

void show_changes(Workspace& workspace) {
  session::Changes& changes = workspace.changes;
  std::erase_if(changes.settings, show_change);
  std::erase_if(changes.uniforms, [](const analysis::UniformEdit& edit) {
    return show_change(fmt::format("uniform {}{}", edit.name, edit.draw ? fmt::format(" at draw {}", *edit.draw) : ""));
  });
  std::erase_if(changes.shader_sources,
                [](const auto& source) { return show_change(fmt::format("shader {}", source.first)); });
  if (button("Reset all", "Takes back all changes (R)", Flow::new_line)) changes = {};
  if (!changes.settings.empty() && button("Copy as options", "For glreel replay"))
    copy(fmt::format("--frames {} --set {}", workspace.frame(), fmt::join(changes.settings, " --set ")));
}

class WhatIfPanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    if (!workspace.tree) return;
    const auto draw = is_for_all_ ? std::nullopt : workspace.draw();
    label("Change");
    if (workspace.draw() && tab(fmt::format("Draw {}", *workspace.draw()), draw.has_value())) is_for_all_ = false;
    if (tab("All draws", !draw)) is_for_all_ = true;
    const auto state =
        draw ? workspace.frames.ask(session::StateQuery{workspace.frame(), *draw}) : Answered<session::StateQuery>();
    if (draw) {
      bool is_drawn = !workspace.change("draw", draw);
      if (toggle("Drawn", is_drawn, "Switch it off to see what it hides (X)"))
        workspace.set_change("draw", draw, is_drawn ? std::nullopt : std::optional("off"));
      show_order(workspace, *draw);
    } else {
      show_switch(workspace, {"Order", "order", "", {"back-to-front"}}, draw, nullptr);
    }
    for (const Switch& choice : draw_switches()) show_switch(workspace, choice, draw, state.answer.get());
    if (section("The whole frame")) {
      show_planes(workspace);
      show_switch(workspace, {"Depth bits", "depth-bits", "GL_DEPTH_BITS", {"0", "16", "24", "32"}}, std::nullopt,
                  nullptr);
      show_switch(workspace, {"Clear depth", "depth-clear", "glClear", {"on"}}, std::nullopt, nullptr);
    }
    if (workspace.changes.size() > 0 && section("Changes")) show_changes(workspace);
    wrapped("Uniforms and shaders are edited under Resources. The trace never changes.", color::dim);
  }

 private:
  bool is_for_all_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_what_if_panel() { return std::make_unique<WhatIfPanel>(); }

}  // namespace glreel::ui
