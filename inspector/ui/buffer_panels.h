// The colour buffer and the depth buffer, side by side.
#pragma once

#include "inspector/analysis/view.h"
#include "inspector/ui/picture.h"

namespace glreel::ui {

class BufferPanels {
 public:
  void load(std::shared_ptr<const analysis::View> view);
  void pin(glm::ivec2 pixel) { lens_.pinned = pixel; }
  void toggle_outlines() { shows_outlines_ = !shows_outlines_; }
  void show(ImVec2 size);

 private:
  std::optional<glm::ivec2> show_color();
  std::optional<glm::ivec2> show_depth();
  void show_legend() const;
  [[nodiscard]] std::span<const Outline> outlines() const {
    return std::span(outlines_).first(shows_outlines_ ? 2 : 0);
  }
  [[nodiscard]] analysis::DepthScale scale() const { return view_->depth_scale.value_or(analysis::DepthScale{}); }

  std::shared_ptr<const analysis::View> view_;
  Texture color_;
  Texture depth_;
  std::optional<analysis::DepthRange> range_;
  std::array<Outline, 2> outlines_;
  bool shows_outlines_ = true;
  Lens lens_;
};

}  // namespace glreel::ui
