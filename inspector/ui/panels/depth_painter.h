// A depth buffer in colours, and the histogram that is its legend and sets its range.
#pragma once

#include "inspector/analysis/view.h"
#include "inspector/ui/kit/texture.h"

namespace glreel::ui {

using SharedView = std::shared_ptr<const analysis::View>;

class DepthPainter {
 public:
  /// The view gives the range, if that is automatic.
  void set_view(const SharedView& view);
  /// Of that view, or of another in the same colours.
  SharedImage picture();
  [[nodiscard]] SharedImage picture_of(const analysis::View& view) const;
  void show_legend();
  static float legend_height();

 private:
  [[nodiscard]] analysis::DepthScale scale_of(const analysis::View& view) const;
  [[nodiscard]] glm::dvec2 range() const;
  [[nodiscard]] driver::Rgba color_at(double value, glm::dvec2 range) const;
  [[nodiscard]] double value_at(double fraction) const;
  [[nodiscard]] double fraction_of(double value) const;
  void show_histogram(Box box);
  void drag_handles(Box box);

  SharedView view_;
  SharedImage picture_;
  std::vector<analysis::DepthBin> bins_;
  bool is_raw_ = false;
  std::optional<glm::dvec2> chosen_range_;
  int dragged_end_ = 0;
};

/// Each value has a colour of its own, and 0 is black.
SharedImage picture_of_stencil(const driver::Image<std::uint8_t>& stencil);
driver::Rgba color_of_stencil(std::uint8_t value);

}  // namespace glreel::ui
