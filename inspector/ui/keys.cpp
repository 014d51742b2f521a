#include "inspector/ui/keys.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "inspector/ui/names.h"

namespace glreel::ui {
namespace {

/// Is told which of a binding's keys it was, and ten with Shift or else one.
using Move = void (*)(Workspace&, std::size_t which, int count);

struct Binding {
  const char* keys;
  const char* meaning;
  std::vector<int> codes;
  std::variant<std::monostate, Request, ShellAction, Move> action;
  bool needs_control = false;
};

Heading heading_of(std::size_t which) { return which == 0 ? Heading::back : Heading::forward; }

template <typename Choice>
void cycle(Choice& choice, std::size_t choices, bool goes_back) {
  choice = static_cast<Choice>((static_cast<std::size_t>(choice) + (goes_back ? choices - 1 : 1)) % choices);
}

void move_pixel(Workspace& workspace, std::size_t which, int count) {
  constexpr std::array<glm::ivec2, 4> steps = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  if (!workspace.picked || !workspace.view.answer) return;
  const driver::Target& target = workspace.view.answer->view.target;
  workspace.pick(glm::max(
      glm::min(workspace.picked->pixel + steps.at(which) * count, glm::ivec2(target.width, target.height) - 1), 0));
}

const std::vector<Binding>& bindings() {
  static const std::vector<Binding> all = {
      {"Left, Right",
       "Step by primitive; with Shift by ten",
       {GLFW_KEY_LEFT, GLFW_KEY_RIGHT},
       [](Workspace& workspace, std::size_t which, int count) { workspace.step_primitive(heading_of(which), count); }},
      {"Up, Down",
       "Step by draw",
       {GLFW_KEY_UP, GLFW_KEY_DOWN},
       [](Workspace& workspace, std::size_t which, int count) { workspace.step_draw(heading_of(which), count); }},
      {"Page Up, Page Down",
       "Step by frame",
       {GLFW_KEY_PAGE_UP, GLFW_KEY_PAGE_DOWN},
       [](Workspace& workspace, std::size_t which, int count) { workspace.step_frame(heading_of(which), count); }},
      {"Home, End",
       "The first primitive; the frame as presented",
       {GLFW_KEY_HOME, GLFW_KEY_END},
       [](Workspace& workspace, std::size_t which, int) {
         if (workspace.tree) workspace.go_to({which == 0 ? workspace.tree->outline.at_index(0) : std::nullopt}, true);
       }},
      {"Space",
       "Play and pause",
       {GLFW_KEY_SPACE},
       [](Workspace& workspace, std::size_t, int) { workspace.set_playing(!workspace.playing); }},
      {"1 to 5",
       "Colour, depth, stencil, both, 3D",
       {'1', '2', '3', '4', '5'},
       [](Workspace& workspace, std::size_t which, int) { workspace.settings.view = static_cast<CentreView>(which); }},
      {"0", "Fit the picture", {'0'}, Request::fit},
      {"W",
       "The next overlay",
       {'w'},
       [](Workspace& workspace, std::size_t, int count) { cycle(workspace.overlay, overlay_names.size(), count > 1); }},
      {"O",
       "Outlines on and off",
       {'o'},
       [](Workspace& workspace, std::size_t, int) { workspace.settings.shows_outlines ^= true; }},
      {"P, S, M, V, T, I",
       "Pixel, state, matrices, vertices, resources, what if",
       {'p', 's', 'm', 'v', 't', 'i'},
       [](Workspace& workspace, std::size_t which, int) { workspace.settings.panel = static_cast<SidePanel>(which); }},
      {"Ctrl+arrows",
       "Move the picked pixel",
       {GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_UP, GLFW_KEY_DOWN},
       move_pixel,
       true},
      {"/", "Search the calls", {'/'}, Request::search},
      {"N",
       "Follow the next finding",
       {'n'},
       [](Workspace& workspace, std::size_t, int) {
         if (!workspace.findings().empty())
           workspace.follow(workspace.followed ? (*workspace.followed + 1) % workspace.findings().size() : 0);
       }},
      {"F", "Show its fix", {'f'}, [](Workspace& workspace, std::size_t, int) { workspace.shows_fix ^= true; }},
      {"X",
       "What if this draw were off",
       {'x'},
       [](Workspace& workspace, std::size_t, int) {
         if (const auto draw = workspace.draw())
           workspace.set_change("draw", draw, workspace.change("draw", draw) ? std::nullopt : std::optional("off"));
       }},
      {"C",
       "Compare the what-if in the next way",
       {'c'},
       [](Workspace& workspace, std::size_t, int count) {
         cycle(workspace.comparison, comparison_names.size(), count > 1);
       }},
      {"R", "Reset the what-if", {'r'}, [](Workspace& workspace, std::size_t, int) { workspace.changes = {}; }},
      {"Escape", "Cancel a long replay, or close a finding", {GLFW_KEY_ESCAPE}, ShellAction::escape},
      {"Right click", "Copy the value under the mouse", {}, {}},
      {"Ctrl+C", "Copy the pixel's values", {'c'}, Request::copy_pixel, true},
      {"Ctrl+S", "Save the pane under the mouse as PNG", {'s'}, ShellAction::save_pane, true},
      {"Ctrl+O", "Open or record another trace", {'o'}, ShellAction::open, true},
      {"F5", "Read the trace again", {GLFW_KEY_F5}, ShellAction::reload},
      {"Ctrl+plus", "Make everything larger", {'+', '='}, ShellAction::larger, true},
      {"Ctrl+minus", "Make everything smaller", {'-'}, ShellAction::smaller, true},
      {"F1, H", "This help", {GLFW_KEY_F1, 'h'}, ShellAction::help},
      {"Q", "Quit", {'q'}, ShellAction::quit},
  };
  return all;
}

}  // namespace

std::variant<std::monostate, Request, ShellAction> take_key(KeyPress key, Workspace* workspace) {
  for (const Binding& binding : bindings()) {
    const auto found = std::ranges::find(binding.codes, key.code);
    if (found == binding.codes.end() || binding.needs_control != key.has_control) continue;
    if (const auto* action = std::get_if<ShellAction>(&binding.action)) return *action;
    if (const auto* request = std::get_if<Request>(&binding.action)) return *request;
    if (workspace && workspace->info)
      std::get<Move>(binding.action)(*workspace, found - binding.codes.begin(), key.has_shift ? 10 : 1);
  }
  return {};
}

void show_key_help() {
  const std::size_t half = (bindings().size() + 1) / 2;
  if (!ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) return;
  for (std::size_t line = 0; line < half; ++line) {
    ImGui::TableNextRow();
    for (std::size_t index = line; index < bindings().size(); index += half) {
      ImGui::TableNextColumn();
      text(bindings()[index].keys, color::link);
      ImGui::TableNextColumn();
      text(bindings()[index].meaning);
      ImGui::SameLine();
      ImGui::Dummy({em(), 1});
    }
  }
  ImGui::EndTable();
}

}  // namespace glreel::ui
