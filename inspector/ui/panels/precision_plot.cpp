#include "inspector/ui/panels/precision_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "inspector/ui/kit/widgets.h"

namespace glreel::ui {
namespace {

struct Axis {
  double low = 0;
  double high = 1;
  bool is_logarithmic = true;

  [[nodiscard]] double at(double fraction) const {
    return is_logarithmic ? low * std::pow(high / low, fraction) : std::lerp(low, high, fraction);
  }
  [[nodiscard]] double fraction_of(double value) const {
    const double fraction =
        is_logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    return fraction > 0 ? std::min(fraction, 1.0) : 0;
  }
};

}  // namespace

void show_precision(const session::StateSheet& sheet) {
  constexpr int samples = 100;
  constexpr double infinity_stand_in = 1e6;  // times the near plane
  const analysis::DepthScale& scale = *sheet.depth_scale;
  const auto gap_at = [&](double distance) { return scale.gap_at(distance, sheet.depth_format); };
  const Axis distances{
      scale.near_plane,
      scale.is_perspective ? std::min(scale.far_plane, scale.near_plane * infinity_stand_in) : scale.far_plane,
      scale.is_perspective};
  std::array<double, samples + 1> gaps{};
  for (int index = 0; index <= samples; ++index) gaps.at(index) = gap_at(distances.at(1.0 * index / samples));
  const Axis heights{std::pow(10, std::floor(std::log10(std::ranges::min(gaps)))),
                     std::pow(10, std::floor(std::log10(std::ranges::max(gaps))) + 1)};
  if (!(heights.low > 0 && std::isfinite(heights.high) && distances.high > distances.low))
    return wrapped("These planes leave the depth buffer nothing to resolve.", color::warning);

  const Box box = canvas("Precision plot", {room().x, 8 * em()});
  const Box plot{{box.low.x + 3.2F * em(), box.low.y + em() / 2}, {box.high.x - 1, box.high.y - 1.3F * em()}};
  const auto y_of = [&](double gap) {
    return plot.high.y - static_cast<float>(heights.fraction_of(gap)) * plot.size().y;
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(plot.low, plot.high, color::backdrop);
  if (sheet.distances) {
    const float left = plot.x_at(distances.fraction_of(sheet.distances->x));
    list.AddRectFilled({left, plot.low.y},
                       {std::max(plot.x_at(distances.fraction_of(sheet.distances->y)), left + 2), plot.high.y},
                       color::selected);
  }
  const int decades = static_cast<int>(std::lround(std::log10(heights.high / heights.low)));
  for (int decade = 0; decade <= decades; decade += decades / 4 + 1) {
    const double gap = heights.low * std::pow(10, decade);
    const std::string name = fmt::format("{:.0g}", gap);
    list.AddLine({plot.low.x, y_of(gap)}, {plot.high.x, y_of(gap)}, color::line);
    put_text({plot.low.x - width_of(name) - em() / 4, y_of(gap) - em() / 2}, name, color::dim);
  }
  for (const double fraction : {0.0, 1.0 / 3, 2.0 / 3, 1.0})
    put_centred({plot.x_at(fraction), box.high.y - em() / 2}, fmt::format("{:.3g}", distances.at(fraction)), color::dim,
                box);
  for (int index = 0; index <= samples; ++index)
    list.PathLineTo({plot.x_at(1.0 * index / samples), y_of(gaps.at(index))});
  stroke_path(color::primitive, 2);
  const bool is_pointed = ImGui::IsItemHovered();
  const double distance =
      is_pointed ? distances.at(plot.fraction_at(mouse().x)) : (sheet.distances ? sheet.distances->y : distances.high);
  list.AddCircleFilled({plot.x_at(distances.fraction_of(distance)), y_of(gap_at(distance))}, em() / 4, color::text);
  wrapped(fmt::format("At distance {:.4g}{}, {} bits tell apart surfaces that are {:.2g} apart.", distance,
                      !is_pointed && sheet.distances ? ", where this draw (blue) ends" : "", sheet.depth_format.bits,
                      gap_at(distance)),
          color::dim);
}

}  // namespace glreel::ui
