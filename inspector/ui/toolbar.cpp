#include <fmt/format.h>

#include "inspector/ui/panels.h"
#include "inspector/ui/theme.h"

namespace glreel::ui {
namespace {

using analysis::Heading;

/// A slider between two arrows. `step` is called when one of those is pressed; true is returned when the slider moves.
bool stepper(const char* label, const char* keys, float width, std::uint64_t& value, std::uint64_t last,
             const std::string& shown, const std::function<void(Heading)>& step) {
  const auto arrow = [&](Heading heading) {
    const bool is_back = heading == Heading::back;
    if (ImGui::ArrowButton(is_back ? "back" : "forward", is_back ? ImGuiDir_Left : ImGuiDir_Right)) step(heading);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", keys);
  };
  ImGui::PushID(label);
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine();
  arrow(Heading::back);
  ImGui::SameLine(0, 2);
  ImGui::SetNextItemWidth(std::max(width - (ImGui::GetCursorPosX() - start) - ImGui::GetFrameHeight(), em()));
  const std::uint64_t first = 0;
  const bool has_moved =
      ImGui::SliderScalar("", ImGuiDataType_U64, &value, &first, &last, shown.c_str(), ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine(0, 2);
  arrow(Heading::forward);
  ImGui::PopID();
  return has_moved;
}

/// A format for the slider, which needs the number in it to let the user type one.
std::string up_to(std::uint64_t last) { return fmt::format("%llu  (0 to {})", last); }

}  // namespace

void show_toolbar(std::uint64_t frame_count, std::uint64_t& frame, const analysis::FrameOutline* outline,
                  analysis::Position& position) {
  const float gap = 1.5F * em();
  const float width = (ImGui::GetContentRegionAvail().x - 2 * gap) / 3 - 2;
  stepper("Frame", "Page Up, Page Down", width, frame, frame_count - 1, up_to(frame_count - 1),
          [&](Heading heading) { frame = neighbouring_frame(frame, frame_count, heading); });

  const std::size_t draws = outline ? outline->draws.size() : 0;
  ImGui::BeginDisabled(draws == 0);
  ImGui::SameLine(0, gap);
  std::uint64_t draw = position ? position->draw : draws;
  if (stepper("Draw", "Up, Down", width, draw, draws, position && draws > 0 ? up_to(draws - 1) : "as presented",
              [&](Heading heading) { position = outline->step_draw(position, heading); })) {
    position = draw < draws ? analysis::Position(outline->end_of(draw)) : std::nullopt;
  }

  ImGui::SameLine(0, gap);
  const bool has_step = position && draws > 0;
  std::uint64_t primitive = has_step ? position->primitive : 0;
  const std::uint64_t last = has_step ? outline->end_of(position->draw).primitive : 0;
  if (stepper("Primitive", "Left, Right", width, primitive, last, has_step ? up_to(last) : "all",
              [&](Heading heading) { position = outline->step_primitive(position, heading); }) &&
      position) {
    position->primitive = primitive;
  }
  ImGui::EndDisabled();
}

}  // namespace glreel::ui
