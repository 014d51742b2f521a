#include "inspector/ui/buffer_panels.h"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "inspector/ui/theme.h"

namespace glreel::ui {
namespace {

/// From light and near to dark and far. Its lightness falls evenly, so it reads without colour vision too.
driver::Rgba ramp(double fraction) {
  static const std::array<glm::vec3, 5> stops = {
      {{250, 244, 200}, {132, 208, 150}, {52, 160, 164}, {54, 104, 160}, {70, 48, 120}}};
  const float position = (fraction > 0 ? static_cast<float>(std::min(fraction, 1.0)) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  const glm::vec<3, std::uint8_t> mixed(
      glm::mix(stops.at(below), stops.at(below + 1), position - static_cast<float>(below)));
  return {mixed.x, mixed.y, mixed.z, 255};
}

ImU32 packed(driver::Rgba color) { return IM_COL32(color[0], color[1], color[2], 255); }

driver::ColorImage paint(const analysis::View& view, const analysis::DepthScale& scale, analysis::DepthRange range) {
  const double nearest = scale.distance(range.nearest);
  const double span = scale.distance(range.farthest) - nearest;
  driver::ColorImage painted(view.depth.width, view.depth.height);
  std::ranges::transform(view.depth.pixels, painted.pixels.begin(), [&](float stored) {
    return stored == view.depth_clear_value ? driver::Rgba{16, 17, 20, 255}
                                            : ramp((scale.distance(stored) - nearest) / span);
  });
  return painted;
}

std::string name_of(const driver::Target& target) {
  const std::string samples = target.samples > 0 ? fmt::format(", {} samples", target.samples) : "";
  return fmt::format("{}x{}{}{}", target.width, target.height, samples,
                     !target.is_window ? fmt::format(", framebuffer {}", target.framebuffer) : "");
}

float footer_height() { return 3 * ImGui::GetTextLineHeightWithSpacing(); }

}  // namespace

void BufferPanels::load(std::shared_ptr<const analysis::View> view) {
  view_ = std::move(view);
  color_.load(view_->color);
  range_ = analysis::drawn_range(view_->depth, view_->depth_clear_value, scale());
  depth_.load(paint(*view_, scale(), range_.value_or(analysis::DepthRange{})));
  outlines_ = {{{edges_of(view_->draw_mask), color::draw, 1}, {edges_of(view_->primitive_mask), color::primitive, 2}}};
}

void BufferPanels::show(ImVec2 size) {
  size.x = (size.x - ImGui::GetStyle().ItemSpacing.x) / 2;
  constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::BeginChild("colour", size, true, flags);
  const auto over_color = view_ ? show_color() : std::nullopt;
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("depth", size, true, flags);
  const auto over_depth = view_ ? show_depth() : std::nullopt;
  ImGui::EndChild();
  lens_.hovered = over_color ? over_color : over_depth;
}

std::optional<glm::ivec2> BufferPanels::show_color() {
  heading("Colour", name_of(view_->target));
  if (view_->color.empty()) {
    wrapped_text("There is no colour buffer here that can be read.", color::dim);
    return std::nullopt;
  }
  const auto hovered = show_picture(color_, outlines(), lens_, footer_height());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  ImGui::Checkbox("Outline", &shows_outlines_);
  ImGui::PopStyleVar();
  for (const auto& [outline, label] : {std::pair(outlines_[1].edges.empty() ? 0 : color::primitive, "primitive"),
                                       std::pair(outlines_[0].edges.empty() ? 0 : color::draw, "draw")}) {
    if (outline == 0) continue;
    ImGui::SameLine();
    text(label, outline);
  }
  const auto pixel = lens_.pixel();
  if (pixel && view_->color.contains(pixel->x, pixel->y)) {
    text(fmt::format("Pixel {}, {}", pixel->x, pixel->y));
    text(fmt::format("RGBA {}", fmt::join(view_->color.at(pixel->x, pixel->y), ", ")));
  } else {
    text("Point at a pixel to read it; click to pin it.", color::dim);
    text("The wheel zooms, and dragging pans.", color::dim);
  }
  return hovered;
}

std::optional<glm::ivec2> BufferPanels::show_depth() {
  const auto& known = view_->depth_scale;
  if (view_->depth.empty()) {
    heading("Depth");
    wrapped_text(view_->target.depth_bits > 0
                     ? "This driver does not hand over the depth buffer."
                     : "There is no depth buffer here, so the depth test cannot hide anything.",
                 color::warning);
    return std::nullopt;
  }
  heading("Depth", fmt::format("{} bits, {}", view_->target.depth_bits,
                               known ? fmt::format("near {:.4g}, far {:.4g}", known->near_plane, known->far_plane)
                                     : "as stored"));
  const auto hovered = show_picture(depth_, outlines(), lens_, footer_height());
  show_legend();
  if (const auto pixel = lens_.pixel(); pixel && view_->depth.contains(pixel->x, pixel->y)) {
    const float stored = view_->depth.at(pixel->x, pixel->y);
    text(fmt::format("Stored {:.8f}", stored));
    if (stored == view_->depth_clear_value) {
      text("The clear value", color::dim);
    } else if (known) {
      text(fmt::format("Distance {:.6g} from the eye", known->distance(stored)));
    }
  }
  return hovered;
}

void BufferPanels::show_legend() const {
  if (!range_) return text("Nothing has written depth yet.", color::dim);
  const std::string farthest = fmt::format("{:.5g}", scale().distance(range_->farthest));
  text(fmt::format("{:.5g}", scale().distance(range_->nearest)));
  ImGui::SameLine();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width =
      ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(farthest.c_str()).x - ImGui::GetStyle().ItemSpacing.x;
  for (const float start : {0.0F, 0.25F, 0.5F, 0.75F}) {
    const ImU32 left = packed(ramp(start));
    const ImU32 right = packed(ramp(start + 0.25));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({corner.x + width * start, corner.y + em() * 0.2F},
                                                        {corner.x + width * (start + 0.25F), corner.y + em() * 0.9F},
                                                        left, right, right, left);
  }
  ImGui::Dummy({width, em()});
  ImGui::SameLine();
  text(farthest);
}

}  // namespace glreel::ui
