// Every polygon that covers each pixel of a target, in drawing order, by arithmetic from the draws' positions.
// It knows nothing of stencils, cut-outs or shaders that move depth, so what it shows is a suspicion, for replay to
// prove.
#pragma once

#include "inspector/diagnosis/scene.h"

namespace glreel::diagnosis {

struct Layer {
  /// What it met, in the place of another layer.
  static constexpr std::int32_t cleared = -1;
  static constexpr std::int32_t stale = -2;  // depth from before the frame
  static constexpr std::int32_t copied = -3;

  std::uint32_t draw = 0;
  std::uint32_t primitive = 0;  // counted through all instances
  double depth = 0;             // in the window, with its polygon offset
  float distance = 0;           // from the eye in perspective, and otherwise the depth without an offset
  float slope = 0;              // of the depth, from one pixel to the next
  float distance_slope = 0;
  std::int32_t met = cleared;  // among the pixel's layers
  float clear_value = 1;
  std::uint16_t epoch = 0;   // how many depth clears came before it
  std::uint16_t beyond = 0;  // the planes that clip it away
  bool is_culled = false;
  bool faces_back = false;  // only known with Extent::all
  bool has_passed = false;
  bool is_erased = false;  // by a later clear

  [[nodiscard]] bool is_rasterised() const { return beyond == 0 && !is_culled; }
};

using Layers = std::span<const Layer>;

/// The rules need only surfaces that are left and whose tests can be followed. A picture wants lines and points too,
/// and finer pixels.
enum class Extent : bool { surfaces, all };

/// A pixel here stands for a square of `stride` pixels of the target. Rows count from the top.
class LayerImage {
 public:
  LayerImage(const Scene& scene, const Pass& target, Extent extent = Extent::surfaces);

  [[nodiscard]] const Pass& target() const { return target_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] Layers at(std::size_t pixel) const {
    return {layers_.data() + starts_[pixel], layers_.data() + starts_[pixel + 1]};
  }
  /// The first draw that the limit on memory has kept out, in whole or in part.
  [[nodiscard]] std::optional<std::uint32_t> first_left_out() const { return first_left_out_; }
  /// The least difference in depth that the buffer is sure to keep, at that depth.
  [[nodiscard]] double step_at(double depth) const;

 private:
  class Rasteriser;

  void test_pixel(const Scene& scene, std::size_t pixel, std::span<const SceneClear> clears);

  Pass target_;
  int stride_ = 1;
  int width_ = 0;
  int height_ = 0;
  std::vector<Layer> layers_;
  std::vector<std::uint32_t> starts_;
  std::int32_t first_depth_ = Layer::stale;
  std::optional<std::uint32_t> first_left_out_;
};

/// One for each target whose colour is drawn on.
std::vector<LayerImage> rasterise(const Scene& scene);

/// Whether the two are of one space and one filling of the depth buffer, so that their depths can be compared.
bool are_comparable(const Scene& scene, const Layer& first, const Layer& second);
/// By more than rounding, decals and the like account for.
bool is_clearly_nearer(const Scene& scene, const Layer& first, const Layer& second);
/// The last opaque one that passed and was not erased; null if there is none.
const Layer* seen_in(const Scene& scene, Layers layers);

}  // namespace glreel::diagnosis
