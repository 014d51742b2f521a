#include "inspector/ui/inspector.h"

#include <fmt/format.h>

#include "inspector/ui/panels.h"
#include "inspector/ui/theme.h"

namespace glreel::ui {
namespace {

using analysis::Heading;

/// Dear ImGui learns a table's size a frame late.
constexpr int frames_to_settle = 3;

void panel(const char* id, ImVec2 size, const std::function<void()>& content) {
  if (ImGui::BeginChild(id, size, true) && content) content();
  ImGui::EndChild();
}

}  // namespace

Inspector::Inspector(const std::filesystem::path& file, replay::Platform& platform, const Request& start,
                     std::optional<glm::ivec2> pixel, std::function<void()> wake)
    : trace_(file), start_pixel_(pixel), frame_(start.frame.value_or(0)), worker_(trace_, platform, std::move(wake)) {
  trace_.check_frame(frame_);
  worker_.ask(start);
}

const analysis::FrameOutline* Inspector::outline() const {
  return shown_.outline && shown_.outline->frame == frame_ ? shown_.outline.get() : nullptr;
}

std::string Inspector::title() const {
  std::string title = "glreel: " + trace_.file().path().filename().string();
  if (shown_.outline) title += fmt::format(", frame {}", shown_.outline->frame);
  if (shown_.position)
    title += fmt::format(", draw {}, primitive {}", shown_.position->draw, shown_.position->primitive);
  return title;
}

void Inspector::go_to(std::uint64_t frame, analysis::Position position) {
  if (!shown_.view || (frame == frame_ && position == position_)) return;
  position_ = frame == frame_ ? position : std::nullopt;
  frame_ = frame;
  frames_to_scroll_ = frames_to_settle;
  worker_.ask(position_ ? Request{frame, position_->draw, position_->primitive} : Request{frame});
}

void Inspector::press(Key key) {
  const Heading heading = key == Key::left || key == Key::up || key == Key::page_up ? Heading::back : Heading::forward;
  if (key == Key::outline) return buffers_.toggle_outlines();
  if (key == Key::page_up || key == Key::page_down)
    return go_to(neighbouring_frame(frame_, trace_.index().frames, heading), position_);
  if (!outline()) return;
  if (key == Key::end) return go_to(frame_, std::nullopt);
  if (key == Key::up || key == Key::down) return go_to(frame_, outline()->step_draw(position_, heading));
  go_to(frame_, outline()->step_primitive(key == Key::home ? std::nullopt : position_, heading));
}

void Inspector::take_answer() {
  auto answer = worker_.take_answer();
  if (!answer) return;
  const bool is_first = !shown_.view;
  try {
    if (answer->failure) std::rethrow_exception(answer->failure);
  } catch (const std::exception& error) {
    if (is_first) throw;
    failure_ = error.what();
    return;
  }
  failure_.clear();
  shown_ = std::move(*answer);
  buffers_.load(shown_.view);
  frames_to_scroll_ = frames_to_settle;
  if (!is_first) return;
  frame_ = shown_.outline->frame;
  position_ = shown_.position;
  if (!start_pixel_) return;
  const driver::Target& target = shown_.view->target;
  if (start_pixel_->x >= target.width || start_pixel_->y >= target.height) {
    throw Error(fmt::format("there is no pixel {},{}; choose one from 0,0 to {},{}", start_pixel_->x, start_pixel_->y,
                            target.width - 1, target.height - 1));
  }
  buffers_.pin(*start_pixel_);
}

void Inspector::show() {
  take_answer();
  std::uint64_t frame = frame_;
  analysis::Position position = position_;
  show_toolbar(trace_.index().frames, frame, outline(), position);
  ImGui::Spacing();
  show_panels(position);
  show_status();
  go_to(frame, position);
}

void Inspector::show_panels(analysis::Position& position) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float height = room.y - ImGui::GetTextLineHeightWithSpacing();
  const float left = 16.5F * em();
  const float right = 20.0F * em();
  const float middle = std::max(room.x - left - right - 2 * gap, 10 * em());
  const float below = std::max(height * 0.28F, 11.5F * em());
  panel("draws", {left, height}, [&] {
    if (outline()) show_draws(*outline(), position, frames_to_scroll_ > 0);
  });
  frames_to_scroll_ = std::max(frames_to_scroll_ - 1, 0);
  ImGui::SameLine();
  ImGui::BeginGroup();
  buffers_.show({middle, std::max(height - below - ImGui::GetStyle().ItemSpacing.y, em())});
  panel("step", {middle, below}, [this] {
    if (shown_.view) show_step(*shown_.outline, shown_.position, *shown_.view);
  });
  ImGui::EndGroup();
  ImGui::SameLine();
  panel("matrices", {right, height}, [this] {
    if (shown_.view) show_matrices(*shown_.view);
  });
}

void Inspector::show_status() {
  std::vector<std::string> warnings;
  if (!failure_.empty()) warnings.push_back(failure_);
  if (trace_.damage()) warnings.emplace_back(trace_.damage_in(trace_.index().frames, *trace_.damage()).what());
  for (const std::string& reason : shown_.warnings) warnings.push_back("Pictures may differ: " + reason);
  if (const auto reached = worker_.progress(); reached && !outline()) {
    text(fmt::format("Replaying frame {} on the way to {}", *reached, frame_), color::draw);
  } else if (warnings.empty()) {
    text(fmt::format("{}, recorded on {}", trace_.header().program, trace_.index().renderer), color::dim);
  } else {
    text(warnings.size() > 1 ? fmt::format("{} (and {} more)", warnings[0], warnings.size() - 1) : warnings[0],
         color::warning);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", fmt::format("{}", fmt::join(warnings, "\n")).c_str());
  }
}

}  // namespace glreel::ui
