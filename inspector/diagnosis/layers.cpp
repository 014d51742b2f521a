#include "inspector/diagnosis/layers.h"

#include <numeric>

namespace glreel::diagnosis {
namespace {

/// These bound time and memory. A larger target is sampled more coarsely.
constexpr double most_pixels(Extent extent) { return extent == Extent::all ? 500'000 : 160'000; }
constexpr std::size_t most_layers = 6'000'000;
constexpr std::size_t most_targets = 12;

bool contains(const std::optional<std::array<GLint, 4>>& box, double x, double y) {
  return !box || (x >= (*box)[0] && y >= (*box)[1] && x < double{1} * (*box)[0] + (*box)[2] &&
                  y < double{1} * (*box)[1] + (*box)[3]);
}

/// Within `tie` the two count as equal.
bool passes(GLenum function, double depth, double stored, double tie) {
  const unsigned relation = depth < stored - tie ? 1 : (depth > stored + tie ? 4 : 2);
  // GL_NEVER to GL_ALWAYS count through the sets of less, equal and greater.
  return ((function - GL_NEVER) & relation) != 0;
}

}  // namespace

class LayerImage::Rasteriser {
 public:
  Rasteriser(LayerImage& image, Extent extent) : image_(image), takes_all_(extent == Extent::all) {}

  void add(const SceneDraw& draw, std::uint32_t number) {
    const RasterState& raster = draw.positions.raster;
    Layer layer{number};
    draw.positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      if ((primitive.corners.size() >= 3 || takes_all_) && pixels_.size() < most_layers) {
        const Polygon corners = draw.positions.polygon(primitive);
        layer.is_culled = raster.culls(corners);
        layer.faces_back = takes_all_ && raster.faces_front(corners) == false;
        corners.size() >= 3 && draw.is_filled ? add_polygon(draw, corners, layer) : add_edges(draw, corners, layer);
      }
      ++layer.primitive;
    });
    if (pixels_.size() >= most_layers && !image_.first_left_out_) image_.first_left_out_ = number;
  }

  /// Sorts them by pixel, and keeps their order.
  void finish() {
    std::vector<std::uint32_t>& starts = image_.starts_;
    starts.assign(static_cast<std::size_t>(image_.width_) * image_.height_ + 1, 0);
    for (const std::uint32_t pixel : pixels_) ++starts[pixel + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> next = starts;
    image_.layers_.resize(found_.size());
    for (std::size_t index = 0; index < found_.size(); ++index) image_.layers_[next[pixels_[index]]++] = found_[index];
  }

 private:
  void add_polygon(const SceneDraw& draw, const Polygon& corners, const Layer& layer) {
    for (std::size_t index = 2; index < corners.size(); ++index)
      add_triangle(draw, {corners[0], corners[index - 1], corners[index]}, layer);
  }

  /// Each as a narrow rectangle, and a point as a square.
  void add_edges(const SceneDraw& draw, const Polygon& corners, const Layer& layer) {
    const RasterState& raster = draw.positions.raster;
    const glm::dvec2 unit = raster.to_window({1, 1, 0, 1}) - raster.to_window({0, 0, 0, 1});
    const double half = std::max<double>(raster.widths.at(corners.size() == 1 ? 0 : 1), image_.stride_) / 2;
    for (std::size_t index = 0; index < (corners.size() == 2 ? 1 : corners.size()); ++index) {
      const Polygon ends = raster.clipped({corners[index], corners[(index + 1) % corners.size()]}, plane::sides);
      if (ends.empty()) continue;
      const glm::dvec2 run = raster.to_window(ends.back()) - raster.to_window(ends.front());
      const bool is_point = corners.size() == 1;
      const glm::dvec2 along = is_point ? glm::dvec2(half, 0) : glm::dvec2(0);
      const glm::dvec2 across = std::abs(run.x) >= std::abs(run.y) ? glm::dvec2(0, half) : glm::dvec2(half, 0);
      const auto moved = [unit](glm::dvec4 at, glm::dvec2 by) { return at + glm::dvec4(by / unit * at.w, 0, 0); };
      add_polygon(draw,
                  {moved(ends.front(), -along - across), moved(ends.back(), along - across),
                   moved(ends.back(), along + across), moved(ends.front(), across - along)},
                  layer);
    }
  }

  void add_triangle(const SceneDraw& draw, const Polygon& corners, const Layer& layer) {
    const RasterState& raster = draw.positions.raster;
    unsigned any = 0;
    unsigned all = plane::sides;
    for (const glm::dvec4 corner : corners) {
      if (!std::isfinite(corner.x + corner.y + corner.z + corner.w)) return;
      any |= raster.planes_beyond(corner) | (corner.w > 0 ? 0 : plane::sides);
      all &= raster.planes_beyond(corner);
    }
    if (all != 0) return;
    if ((any & plane::sides) == 0) return fill(draw, {corners[0], corners[1], corners[2]}, layer, any != 0);
    const Polygon kept = raster.clipped(corners, plane::sides);
    for (std::size_t index = 2; index < kept.size(); ++index)
      fill(draw, {kept[0], kept[index - 1], kept[index]}, layer, any > plane::sides);
  }

  void fill(const SceneDraw& draw, const std::array<glm::dvec4, 3>& clip, Layer layer, bool may_be_clipped) {
    const RasterState& raster = draw.positions.raster;
    const double stride = image_.stride_;
    const double top = image_.target_.target.height;
    // In this image's pixels, with their centres at whole numbers.
    std::array<glm::dvec3, 3> at{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const glm::dvec3 window = raster.to_window(clip.at(corner));
      at.at(corner) = {(window.x - 0.5) / stride, (top - window.y - 0.5) / stride, window.z};
    }
    const glm::dvec2 low = glm::max(glm::ceil(glm::dvec2(glm::min(glm::min(at[0], at[1]), at[2]))), 0.0);
    const glm::dvec2 high = glm::min(glm::floor(glm::dvec2(glm::max(glm::max(at[0], at[1]), at[2]))),
                                     glm::dvec2(image_.width_ - 1, image_.height_ - 1));
    const double area = (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    if (!(low.x <= high.x && low.y <= high.y && std::abs(area) > 1e-12)) return;
    const glm::dvec3 by_x = glm::dvec3(at[1].y - at[2].y, at[2].y - at[0].y, at[0].y - at[1].y) / area;
    const glm::dvec3 by_y = glm::dvec3(at[2].x - at[1].x, at[0].x - at[2].x, at[1].x - at[0].x) / area;
    const glm::dvec3 depths(at[0].z, at[1].z, at[2].z);
    const glm::dvec3 inverse_w(1 / clip[0].w, 1 / clip[1].w, 1 / clip[2].w);
    const auto steepest = [&](glm::dvec3 values) {
      return std::max(std::abs(glm::dot(by_x, values)), std::abs(glm::dot(by_y, values))) / stride;
    };
    layer.slope = static_cast<float>(steepest(depths));
    const double inverse_slope = steepest(inverse_w);
    for (auto y = static_cast<int>(low.y); y <= high.y; ++y) {
      for (auto x = static_cast<int>(low.x); x <= high.x; ++x) {
        // Off the centre by an odd trifle, so that a pixel on a shared edge belongs to one of the two triangles.
        const glm::dvec3 weights = glm::dvec3(1, 0, 0) + by_x * (x + 1.3e-4 - at[0].x) + by_y * (y + 3.1e-5 - at[0].y);
        if (weights.x < 0 || weights.y < 0 || weights.z < 0 ||
            !contains(draw.scissor, x * stride, top - 1 - y * stride))
          continue;
        const double depth = glm::dot(weights, depths);
        const double w = 1 / glm::dot(weights, inverse_w);
        layer.distance = static_cast<float>(draw.is_perspective ? w : depth);
        layer.distance_slope = draw.is_perspective ? static_cast<float>(inverse_slope * w * w) : layer.slope;
        layer.depth = depth + draw.polygon_offset[0] * layer.slope +
                      (draw.polygon_offset[1] != 0 ? draw.polygon_offset[1] * image_.step_at(depth) : 0);
        const glm::dvec3 share = weights * inverse_w;
        if (may_be_clipped)
          layer.beyond =
              raster.planes_beyond(share.x * clip[0] + share.y * clip[1] + share.z * clip[2]) & ~plane::sides;
        pixels_.push_back(y * image_.width_ + x);
        found_.push_back(layer);
      }
    }
  }

  LayerImage& image_;
  bool takes_all_;
  std::vector<std::uint32_t> pixels_;
  std::vector<Layer> found_;
};

LayerImage::LayerImage(const Scene& scene, const Pass& target, Extent extent)
    : target_(target),
      stride_(std::max(1, static_cast<int>(std::ceil(
                              std::sqrt(1.0 * target.target.width * target.target.height / most_pixels(extent)))))),
      width_((target.target.width + stride_ - 1) / stride_),
      height_((target.target.height + stride_ - 1) / stride_) {
  std::vector<SceneClear> clears;
  std::ranges::copy_if(scene.clears, std::back_inserter(clears),
                       [&](const SceneClear& clear) { return scene.passes[clear.pass].name == target.name; });
  // Nothing is left of what comes before a whole clear.
  std::uint32_t first = 0;
  for (const SceneClear& clear : clears) {
    constexpr GLbitfield whole = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT;
    if (extent != Extent::all && !clear.scissor && (clear.reached & whole) == whole) first = clear.draws_before;
  }
  Rasteriser rasteriser(*this, extent);
  for (std::uint32_t number = first; number < scene.draws.size(); ++number) {
    const SceneDraw& draw = scene.draws[number];
    if (scene.pass_of(draw).name == target.name && (extent == Extent::all || (draw.is_filled && !draw.is_stencilled)))
      rasteriser.add(draw, number);
  }
  rasteriser.finish();
  const auto own = std::ranges::find(scene.passes, target.name, &ScenePass::name);
  const bool is_shared = std::ranges::any_of(scene.passes, [&](const ScenePass& pass) {
    return pass.name != target.name && pass.depth_image == own->depth_image;
  });
  const bool is_copied = std::ranges::any_of(scene.copies, [&](const SceneCopy& copy) {
    return copy.to_pass && scene.passes[*copy.to_pass].name == target.name && (copy.buffers & GL_DEPTH_BUFFER_BIT) != 0;
  });
  if (is_shared || is_copied) first_depth_ = Layer::copied;
  for (std::size_t pixel = 0; pixel < size(); ++pixel) test_pixel(scene, pixel, clears);
}

double LayerImage::step_at(double depth) const {
  return target_.target.depth_bits == 0
             ? 0
             : DepthScale{}.gap_at(std::clamp(depth, 1e-30, 1.0), DepthFormat::of(target_.target));
}

void LayerImage::test_pixel(const Scene& scene, std::size_t pixel, std::span<const SceneClear> clears) {
  const std::span<Layer> layers(layers_.data() + starts_[pixel], layers_.data() + starts_[pixel + 1]);
  const int x = static_cast<int>(pixel % width_) * stride_;
  const int y = target_.target.height - 1 - static_cast<int>(pixel / width_) * stride_;
  Layer state{.met = first_depth_};
  std::size_t erased = 0;
  const auto clear_until = [&](std::size_t draw, std::size_t layers_before) {
    for (; !clears.empty() && clears.front().draws_before <= draw; clears = clears.subspan(1)) {
      const GLbitfield reached = contains(clears.front().scissor, x, y) ? clears.front().reached : 0;
      if ((reached & GL_COLOR_BUFFER_BIT) != 0) erased = layers_before;
      if ((reached & GL_DEPTH_BUFFER_BIT) != 0)
        state = {.clear_value = std::clamp(clears.front().depth, 0.0F, 1.0F),
                 .epoch = static_cast<std::uint16_t>(state.epoch + 1)};
    }
  };
  for (std::size_t index = 0; index < layers.size(); ++index) {
    Layer& layer = layers[index];
    clear_until(layer.draw, index);
    const SceneDraw& draw = scene.draws[layer.draw];
    layer.met = state.met;
    layer.clear_value = state.clear_value;
    layer.epoch = state.epoch;
    const bool is_tested = draw.tests_depth && target_.target.depth_bits > 0;
    const double stored = state.met >= 0 ? layers[state.met].depth : state.clear_value;
    layer.has_passed = layer.is_rasterised() && (!is_tested || state.met < Layer::cleared ||
                                                 passes(draw.depth_function, layer.depth, stored, step_at(stored) / 2));
    if (layer.has_passed && is_tested && draw.writes_depth) state.met = static_cast<std::int32_t>(index);
  }
  if (!layers.empty()) clear_until(scene.draws.size(), layers.size());
  for (Layer& layer : layers.first(erased)) layer.is_erased = true;
}

std::vector<LayerImage> rasterise(const Scene& scene) {
  std::vector<LayerImage> images;
  for (auto draw = scene.draws.rbegin(); draw != scene.draws.rend() && images.size() < most_targets; ++draw) {
    const ScenePass& pass = scene.pass_of(*draw);
    const auto is_done = [&pass](const LayerImage& image) { return image.target().name == pass.name; };
    if (draw->writes_color && pass.target.color_buffer != GL_NONE && std::ranges::none_of(images, is_done))
      images.emplace_back(scene, pass);
  }
  return images;
}

bool are_comparable(const Scene& scene, const Layer& first, const Layer& second) {
  return first.epoch == second.epoch && scene.draws[first.draw].space == scene.draws[second.draw].space;
}

bool is_clearly_nearer(const Scene& scene, const Layer& first, const Layer& second) {
  const SceneDraw& draw = scene.draws[first.draw];
  // Without perspective, which end is near is a matter of convention, and the depth function tells it.
  const bool is_turned =
      !draw.is_perspective && (draw.depth_function == GL_GREATER || draw.depth_function == GL_GEQUAL);
  const double gap = (second.distance - first.distance) * (is_turned ? -1.0 : 1.0);
  return gap > (draw.is_perspective ? 3e-3 * first.distance : 1e-4) +
                   std::min(first.distance_slope, second.distance_slope) / 2;
}

const Layer* seen_in(const Scene& scene, Layers layers) {
  const auto last = std::find_if(layers.rbegin(), layers.rend(), [&](const Layer& layer) {
    return layer.has_passed && scene.draws[layer.draw].is_opaque();
  });
  return last == layers.rend() || last->is_erased ? nullptr : &*last;
}

}  // namespace glreel::diagnosis
