// The line of the program's source that made a call, among those around it.
#include "inspector/session/source_file.h"
#include "inspector/ui/panels/parts.h"
#include "schema/call_printer.h"

namespace glreel::ui {
namespace {

using session::Place;

class SourcePanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    const auto citation = workspace.citation();
    if (!citation) {
      heading("Source");
      return wrapped("Choose a pixel, a draw or a finding, to see the line that it comes from.", color::dim);
    }
    if (std::exchange(places_, citation->places) != citation->places)
      chosen_ = citation->place() ? citation->place() - citation->places.data() : 0;
    heading("Source", fmt::format("call {}: {}", citation->call, citation->text));
    show_places();
    if (places_.empty()) return wrapped("The trace does not say where this call was made.", color::dim);
    const Place& place = places_[chosen_];
    if (place.file.empty())
      return wrapped(fmt::format("This call was made in {}, which has no line numbers. Build the program with -g; if "
                                 "that is a library, record with --backtraces.",
                                 place.label),
                     color::dim);
    if (std::exchange(recorded_path_, place.file) != place.file)
      file_ = session::read_source(place.file, workspace.file);
    if (!file_.remark.empty()) wrapped(file_.remark, color::dim);
    if (!file_.lines.empty()) show_lines(place);
  }

 private:
  void show_places() {
    constexpr std::size_t most_beside = 3;
    if (places_.size() > most_beside) {
      std::vector<std::string> labels;
      for (const Place& place : places_) labels.push_back(place.label);
      chosen_ = combo("Callers", chosen_, labels, room().x / em()).value_or(chosen_);
      return tip("The call, and the calls that led to it");
    }
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Id id(index);
      if (tab(places_[index].label, index == chosen_, {}, index == 0 ? Flow::new_line : Flow::follow)) chosen_ = index;
      const std::string whole = places_[index].file.empty()
                                    ? places_[index].label
                                    : fmt::format("{}:{}", escaped(places_[index].file), places_[index].line);
      tip(whole + (index > 0 ? "\nIt led to the call before, or ran its display list." : "") +
          "\nRight-click to copy.");
      copy_on_right_click(whole);
    }
  }

  void show_lines(const Place& place) {
    const Font code(code_font());
    const float height = ImGui::GetFontSize() + 1;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Point(em() / 2, 1));
    ImGui::BeginChild("lines", {0, 0}, {}, ImGuiWindowFlags_HorizontalScrollbar);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(file_.lines.size()), height);
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        const bool is_cited = index + 1 == static_cast<int>(place.line);
        const Box line = Box::at_cursor({ImGui::GetWindowWidth() + ImGui::GetScrollX(), height});
        if (is_cited) ImGui::GetWindowDrawList()->AddRectFilled(line.low, line.high, color::selected);
        if (is_cited) note_shown("Cited line: " + file_.lines[index], line);
        text(fmt::format("{:{}}", index + 1, fmt::formatted_size("{}", file_.lines.size())),
             is_cited ? color::primitive : color::dim);
        ImGui::SameLine();
        text(file_.lines[index]);
        copy_on_right_click(file_.lines[index]);
      }
    }
    if (std::exchange(scrolled_to_, {place, ImGui::GetWindowHeight()}) != scrolled_to_) {
      ImGui::SetScrollY((static_cast<float>(place.line) - std::floor(ImGui::GetWindowHeight() / height / 2) - 1) *
                        height);
      screen().wake_in(0);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
  }

  std::vector<Place> places_;
  std::size_t chosen_ = 0;
  std::string recorded_path_;
  session::SourceFile file_;
  std::pair<Place, float> scrolled_to_;  // with the pane's height
};

}  // namespace

std::unique_ptr<Panel> make_source_panel() { return std::make_unique<SourcePanel>(); }

}  // namespace glreel::ui
