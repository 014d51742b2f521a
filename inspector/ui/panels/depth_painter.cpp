#include "inspector/ui/panels/depth_painter.h"

#include <fmt/format.h>

#include "inspector/illustration/ramps.h"
#include "inspector/ui/kit/widgets.h"

namespace glreel::ui {

using analysis::DepthBin;

analysis::DepthScale DepthPainter::scale_of(const analysis::View& view) const {
  return is_raw_ ? analysis::DepthScale{} : view.depth_scale.value_or(analysis::DepthScale{});
}

void DepthPainter::set_view(const SharedView& view) {
  constexpr std::size_t bins = 96;
  if (std::exchange(view_, view) == view) return;
  bins_ = analysis::depth_histogram(view->depth, view->depth_clear_value, scale_of(*view), bins);
  picture_.reset();
}

glm::dvec2 DepthPainter::range() const {
  return chosen_range_.value_or(is_raw_ || bins_.empty() ? glm::dvec2(0, 1)
                                                         : glm::dvec2(bins_.front().from, bins_.back().to));
}

driver::Rgba DepthPainter::color_at(double value, glm::dvec2 range) const {
  constexpr illustration::Ramp greys = {{{0, 0, 0}, {64, 64, 64}, {128, 128, 128}, {191, 191, 191}, {255, 255, 255}}};
  return illustration::color_on(is_raw_ ? greys : illustration::depth_ramp, (value - range.x) / (range.y - range.x));
}

SharedImage DepthPainter::picture_of(const analysis::View& view) const {
  constexpr int levels = 1023;
  std::array<driver::Rgba, levels + 1> colors{};
  for (int level = 0; level <= levels; ++level) colors.at(level) = color_at(level, {0, levels});
  const analysis::DepthScale scale = scale_of(view);
  const glm::dvec2 ends = range();
  const double factor = levels / (ends.y - ends.x);
  const auto painted = std::make_shared<driver::ColorImage>(view.depth.width, view.depth.height);
  std::ranges::transform(view.depth.pixels, painted->pixels.begin(), [&](float stored) {
    if (stored == view.depth_clear_value && !is_raw_) return driver::Rgba{0, 0, 0, 255};
    const double level = (scale.distance(stored) - ends.x) * factor + 0.5;
    return colors[level > 0 ? static_cast<std::size_t>(std::min<double>(level, levels)) : 0];
  });
  return painted;
}

SharedImage DepthPainter::picture() { return picture_ ? picture_ : picture_ = picture_of(*view_); }

double DepthPainter::value_at(double fraction) const {
  const double position = fraction * static_cast<double>(bins_.size());
  const std::size_t index = std::min(static_cast<std::size_t>(position), bins_.size() - 1);
  return std::lerp(bins_[index].from, bins_[index].to, position - static_cast<double>(index));
}

double DepthPainter::fraction_of(double value) const {
  const auto bin = std::ranges::lower_bound(bins_.begin(), bins_.end() - 1, value, {}, &DepthBin::to);
  const double within = bin->to > bin->from ? std::clamp((value - bin->from) / (bin->to - bin->from), 0.0, 1.0) : 0.5;
  return (static_cast<double>(bin - bins_.begin()) + within) / static_cast<double>(bins_.size());
}

float DepthPainter::legend_height() { return 2.2F * em() + ImGui::GetTextLineHeightWithSpacing(); }

void DepthPainter::drag_handles(Box box) {
  glm::dvec2 ends = range();
  const double pointed = box.fraction_at(mouse().x);
  if (ImGui::IsItemActivated())
    dragged_end_ = std::abs(fraction_of(ends.x) - pointed) < std::abs(fraction_of(ends.y) - pointed) ? 0 : 1;
  if (ImGui::IsItemActive()) {
    ends[dragged_end_] = value_at(pointed);
    if (ends.x < ends.y && chosen_range_ != ends) {
      chosen_range_ = ends;
      picture_.reset();
    }
  }
  for (const double end : {range().x, range().y}) {
    const float x = std::clamp(std::round(box.x_at(fraction_of(end))), box.low.x + 1, box.high.x - 1);
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, box.low.y}, {x + 1, box.high.y}, color::text);
    ImGui::GetWindowDrawList()->AddRectFilled({x - em() / 4, box.low.y}, {x + em() / 4, box.low.y + em() / 2},
                                              color::text, 2);
  }
}

void DepthPainter::show_histogram(Box box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Box bars{{box.low.x + em() / 4, box.low.y}, {box.high.x - em() / 4, box.high.y - 1.1F * em()}};
  const auto tallest = static_cast<float>(std::ranges::max(bins_, {}, &DepthBin::pixels).pixels);
  const float band = 0.4F * em();
  for (std::size_t index = 0; index < bins_.size(); ++index) {
    const auto edge = [&](std::size_t at) {
      return std::round(bars.x_at(static_cast<double>(at) / static_cast<double>(bins_.size())));
    };
    // By the root, so that a few pixels still show beside many.
    const float height = band + (bars.size().y - band) * std::sqrt(static_cast<float>(bins_[index].pixels) / tallest);
    list.AddRectFilled({edge(index), bars.high.y - height}, {edge(index + 1), bars.high.y},
                       packed(color_at((bins_[index].from + bins_[index].to) / 2, range())));
  }
  const double span = bins_.back().to - bins_.front().from;
  const int digits =
      span > 0 ? std::clamp(static_cast<int>(std::log10(std::abs(bins_.back().to) / span + 1)) + 3, 3, 9) : 5;
  const int labels =
      span > 0 ? std::clamp(static_cast<int>(bars.size().x / (static_cast<float>(digits + 3) * em())), 1, 8) : 0;
  for (int index = 0; index <= labels; ++index) {
    const double fraction = labels > 0 ? static_cast<double>(index) / labels : 0.5;
    put_centred({bars.x_at(fraction), box.high.y - em() / 2}, fmt::format("{:.{}g}", value_at(fraction), digits),
                color::dim, box);
  }
  if (span > 0) drag_handles(bars);
}

void DepthPainter::show_legend() {
  const float side = 4.2F * em();
  const Box box = canvas("Depth range", {room().x - side, legend_height() - ImGui::GetStyle().ItemSpacing.y});
  if (bins_.empty()) put_text(box.low, "Nothing has written depth yet.", color::dim);
  if (!bins_.empty()) show_histogram(box);
  tip(fmt::format("How many pixels lie at each {}. Drag the handles to spread the colours over a part.{}",
                  is_raw_ || !view_->depth_scale ? "stored depth" : "distance from the eye",
                  is_raw_ ? "" : " Black is the clear value."));
  ImGui::SameLine();
  ImGui::BeginGroup();
  bool is_automatic = !chosen_range_;
  const bool has_mode_changed =
      toggle("Raw", is_raw_, "The stored values, from black for 0 to white for 1. In perspective most are close to 1.",
             Flow::new_line);
  if (toggle("Auto", is_automatic, "Choose the range anew for each picture", Flow::new_line) || has_mode_changed) {
    chosen_range_ = is_automatic || has_mode_changed ? std::nullopt : std::optional(range());
    set_view(std::exchange(view_, nullptr));
  }
  ImGui::EndGroup();
}

driver::Rgba color_of_stencil(std::uint8_t value) {
  constexpr float golden_ratio = 0.618F;
  if (value == 0) return {0, 0, 0, 255};
  return std::bit_cast<driver::Rgba>(
      static_cast<ImU32>(ImColor::HSV(std::fmod(static_cast<float>(value) * golden_ratio, 1.0F), 0.55F, 0.95F)));
}

SharedImage picture_of_stencil(const driver::Image<std::uint8_t>& stencil) {
  std::array<driver::Rgba, 256> colors{};
  for (std::size_t value = 0; value < colors.size(); ++value)
    colors.at(value) = color_of_stencil(static_cast<std::uint8_t>(value));
  const auto painted = std::make_shared<driver::ColorImage>(stencil.width, stencil.height);
  std::ranges::transform(stencil.pixels, painted->pixels.begin(),
                         [&colors](std::uint8_t value) { return colors.at(value); });
  return painted;
}

}  // namespace glreel::ui
