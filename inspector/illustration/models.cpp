#include "inspector/illustration/models.h"

#include <fmt/format.h>

#include <glm/matrix.hpp>
#include <numbers>
#include <unordered_map>

namespace glreel::illustration {
namespace {

using namespace diagnosis;

using Rgb = std::array<std::uint8_t, 3>;

constexpr std::size_t most_vertices = 1'500'000;

/// The mean colours that steps and draws have left in the picture.
class Palette {
 public:
  Palette(const Subject& subject, const driver::ColorImage& picture) {
    const LayerImage& image = subject.layers;
    for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
      const int x = static_cast<int>(pixel % image.width()) * image.stride();
      const int y = static_cast<int>(pixel / image.width()) * image.stride();
      const Layers layers = image.at(pixel);
      const auto top = std::find_if(layers.rbegin(), layers.rend(),
                                    [](const Layer& layer) { return layer.has_passed && !layer.is_erased; });
      if (top == layers.rend() || !picture.contains(x, y)) continue;
      const driver::Rgba color = picture.at(x, y);
      const glm::vec4 sample(color[0], color[1], color[2], 1);
      steps_[subject.step_of(top->draw, top->primitive)] += sample;
      draws_[top->draw] += sample;
    }
  }

  [[nodiscard]] Rgb of(std::size_t draw, std::uint64_t step) const {
    glm::vec4 sum(150, 154, 162, 1);
    if (const auto of_step = steps_.find(step); of_step != steps_.end()) {
      sum = of_step->second;
    } else if (const auto of_draw = draws_.find(draw); of_draw != draws_.end()) {
      sum = of_draw->second;
    }
    // Black would be lost against the background.
    const glm::vec<3, std::uint8_t> mean = glm::mix(glm::vec3(sum) / sum.w, glm::vec3(255), 0.18F);
    return {mean.x, mean.y, mean.z};
  }

 private:
  std::unordered_map<std::uint64_t, glm::vec4> steps_, draws_;
};

/// Leads from clip space back to that of the camera.
struct Lens {
  explicit Lens(const SceneDraw& draw) : raster(draw.positions.raster), scale(draw.scale) {
    const auto found = draw.camera ? draw.camera->projection() : std::nullopt;
    is_known = found && found->is_perspective == draw.is_perspective;
    projection = is_known ? *found : Projection{draw.is_perspective, -1, 1, -1, 1, draw.is_perspective ? 0.0 : -1.0, 1};
  }

  [[nodiscard]] glm::dvec3 to_eye(glm::dvec4 clip) const {
    const glm::dvec2 low(projection.left, projection.bottom);
    const glm::dvec2 high(projection.right, projection.top);
    const double flat_distance = is_known && scale ? scale->distance(raster.to_window(clip).z) : clip.z;
    return {(glm::dvec2(clip) * (high - low) + clip.w * (high + low)) / 2.0,
            projection.is_perspective ? -clip.w : -flat_distance};
  }

  /// The clip position of a corner of the picture, at that distance.
  [[nodiscard]] glm::dvec4 corner(std::size_t index, double distance) const {
    const double w = projection.is_perspective ? distance : 1;
    const double low = raster.to_window({0, 0, 0, 1}).z;
    const double z =
        scale && distance != 0 ? (scale->stored(distance) - low) / (raster.to_window({0, 0, 1, 1}).z - low) : distance;
    return glm::dvec4(index == 1 || index == 2 ? 1 : -1, index >= 2 ? 1 : -1, std::isfinite(z) ? z : 0, 1) * w;
  }

  RasterState raster;
  std::optional<DepthScale> scale;
  Projection projection;
  bool is_known = false;
};

using Placer = std::function<glm::dvec3(glm::dvec4 clip)>;

Placer placer_for(Space space, const Lens& lens) {
  if (space == Space::eye) return [lens](glm::dvec4 clip) { return lens.to_eye(clip); };
  return [space](glm::dvec4 clip) { return glm::dvec3(clip.x, clip.y, -clip.z) / (space == Space::ndc ? clip.w : 1); };
}

ModelVertex vertex_at(glm::dvec3 position, glm::dvec4 clip, const RasterState& raster) {
  if (raster.mapping.is_zero_to_one) clip.z = 2 * clip.z - clip.w;
  if (raster.clamps_depth) clip.z = 0;
  return {position, clip};
}

void add_primitive(Model& model, std::vector<ModelVertex> corners, Rgb color, Sides sides, std::uint64_t step) {
  for (ModelVertex& corner : corners) {
    if (!std::isfinite(corner.position.x + corner.position.y + corner.position.z)) return;
    corner.color = color;
    corner.sides = sides;
    corner.step = static_cast<std::uint32_t>(step);
  }
  if (model.triangles.size() + model.lines.size() + model.points.size() > most_vertices) {
    model.remark = "There is more geometry than is shown.";
    return;
  }
  if (corners.size() == 1) model.points.push_back(corners[0]);
  if (corners.size() == 2) model.lines.insert(model.lines.end(), corners.begin(), corners.end());
  for (std::size_t index = 2; index < corners.size(); ++index)
    model.triangles.insert(model.triangles.end(), {corners[0], corners[index - 1], corners[index]});
}

/// A far floor or sky must not make the rest tiny, so the outermost few vertices do not count.
void measure(Model& model) {
  glm::vec3 low{0};
  glm::vec3 high{0};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for (const auto* part : {&model.triangles, &model.lines, &model.points}) {
      for (const ModelVertex& vertex : *part) values.push_back(vertex.position[axis]);
    }
    if (values.empty()) return;
    const auto outliers = std::ssize(values) / 25;
    std::ranges::nth_element(values, values.begin() + outliers);
    low[axis] = values[outliers];
    std::ranges::nth_element(values, values.end() - 1 - outliers);
    high[axis] = *(values.end() - 1 - outliers);
  }
  model.centre = (low + high) / 2.0F;
  model.radius = std::isnormal(glm::distance(low, high)) ? glm::distance(low, high) / 2 : 1;
}

void add_camera(Model& model, const Lens& lens, const Placer& place, double farthest_geometry) {
  const Projection& projection = lens.projection;
  const bool has_far = lens.is_known && std::isfinite(projection.far_plane);
  const double far = has_far || !projection.is_perspective ? projection.far_plane : 1.5 * farthest_geometry;
  auto& corners = model.frustum.emplace();
  for (std::size_t index = 0; index < corners.size(); ++index)
    corners.at(index) = place(lens.corner(index % 4, index < 4 ? projection.near_plane : far));
  if (lens.is_known) model.near_label = fmt::format("near {:.4g}", projection.near_plane);
  if (has_far) model.far_label = fmt::format("far {:.4g}", projection.far_plane);
  // Where the sides of the frustum meet.
  const auto beyond = static_cast<float>(projection.near_plane / (far - projection.near_plane));
  if (projection.is_perspective) model.eye = corners[0] + (corners[0] - corners[4]) * beyond;
}

double farthest_of(const SceneDraw& draw) {
  double farthest = 1;
  for (const glm::vec4 clip : draw.positions.clip) farthest = std::max<double>(farthest, clip.w);
  return farthest;
}

/// The scene's: in perspective if any is, without a model matrix in its camera if any is, and large.
const SceneDraw* main_draw(const Subject& subject) {
  const SceneDraw* best = nullptr;
  std::tuple<bool, bool, bool, std::size_t> best_rank;
  for (const SceneDraw& draw : subject.scene.draws) {
    if (!subject.has(draw)) continue;
    const Lens lens(draw);
    const std::tuple rank(draw.is_perspective, lens.is_known, !lens.projection.view, draw.positions.clip.size());
    if (!best || rank > best_rank) std::tie(best, best_rank) = std::tuple(&draw, rank);
  }
  return best;
}

/// What lies behind the eye has no normalised coordinates, and what is nearly beside it has huge ones.
Polygon part_for_ndc(const RasterState& raster, Polygon corners) {
  constexpr double reach = 3;
  const auto is_far_out = [](glm::dvec4 at) { return !(std::max(std::abs(at.x), std::abs(at.y)) < reach * at.w); };
  if (std::ranges::none_of(corners, is_far_out)) return corners;
  for (glm::dvec4& corner : corners) corner.w *= reach;
  corners = raster.clipped(std::move(corners), plane::sides);
  for (glm::dvec4& corner : corners) corner.w /= reach;
  return corners;
}

void add_draw(Model& model, const Subject& subject, std::size_t number, const Palette& palette, const Placer& place,
              Space space) {
  const SceneDraw& draw = subject.scene.draws[number];
  const RasterState& raster = draw.positions.raster;
  draw.positions.for_each_primitive([&](const Positions::Primitive& primitive) {
    const Polygon polygon = draw.positions.polygon(primitive);
    std::vector<ModelVertex> corners;
    for (const glm::dvec4 clip : space == Space::ndc ? part_for_ndc(raster, polygon) : polygon)
      corners.push_back(vertex_at(place(clip), clip, raster));
    const std::uint64_t step = subject.step_of(number, primitive.number);
    if ((raster.front_face == GL_CW) != (raster.culled_face == GL_FRONT)) std::ranges::reverse(corners);
    const bool is_one_sided = raster.culled_face != GL_NONE && polygon.size() > 2;
    add_primitive(model, std::move(corners), palette.of(number, step),
                  raster.culls(polygon) ? Sides::one_and_culled : (is_one_sided ? Sides::one : Sides::both), step);
  });
}

}  // namespace

Model model_of_frame(const Subject& subject, const driver::ColorImage& picture, Space space) {
  Model model;
  const SceneDraw* main = main_draw(subject);
  if (!main) return {.remark = "Nothing is drawn on this target."};
  const Palette palette(subject, picture);
  const Lens main_lens(*main);
  double farthest = 1;
  for (std::size_t number = 0; number < subject.scene.draws.size(); ++number) {
    const SceneDraw& draw = subject.scene.draws[number];
    if (!subject.has(draw)) continue;
    if (draw.is_perspective != main->is_perspective && space != Space::ndc) {
      model.remark = "Flat overlays show only in NDC.";
      continue;
    }
    const Lens own(draw);
    const Placer place = placer_for(space, own.is_known && !own.projection.view ? own : main_lens);
    farthest = std::max(farthest, farthest_of(draw));
    add_draw(model, subject, number, palette, place, space);
  }
  add_camera(model, main_lens, placer_for(space, main_lens), farthest);
  if (space != Space::ndc) {
    measure(model);
    return model;
  }
  model.eye.reset();
  model.radius = std::numbers::sqrt3_v<float>;
  return model;
}

Model model_of_draw(const Subject& subject, const driver::ColorImage& picture, std::size_t draw, const Mesh& mesh) {
  if (std::ranges::none_of(mesh.vertices, [](const Vertex& vertex) { return vertex.object.has_value(); }))
    return {.remark = "The object coordinates of this draw are not known."};
  Model model{.remark = fmt::format("Draw {} alone.", draw)};
  const SceneDraw& known = subject.scene.draws.at(draw);
  const Palette palette(subject, picture);
  for (const MeshPrimitive& primitive : mesh.primitives) {
    if (primitive.instance > 0) break;
    std::vector<ModelVertex> corners;
    for (const std::uint32_t corner : primitive.corners) {
      const Vertex& vertex = mesh.vertices[corner];
      const glm::vec4 object = vertex.object.value_or(glm::vec4(0));
      corners.push_back(vertex_at(object.w != 0 ? object / object.w : object,
                                  vertex.clip.value_or(glm::vec4(0, 0, 0, 1)), known.positions.raster));
    }
    const std::uint64_t step = subject.step_of(draw, primitive.number);
    add_primitive(model, std::move(corners), palette.of(draw, step), Sides::both, step);
  }
  measure(model);
  const Lens lens(known);
  const glm::dmat4 to_eye =
      lens.projection.view.value_or(glm::dmat4(1)) *
      (known.is_fixed_function && known.camera && known.camera->mode == GL_PROJECTION ? glm::dmat4(known.modelview)
                                                                                      : glm::dmat4(1));
  if (lens.is_known && (known.is_fixed_function || lens.projection.view) && std::isnormal(glm::determinant(to_eye))) {
    const auto place = [&lens, back = glm::inverse(to_eye)](glm::dvec4 clip) {
      return glm::dvec3(back * glm::dvec4(lens.to_eye(clip), 1));
    };
    add_camera(model, lens, place, farthest_of(known));
  }
  return model;
}

}  // namespace glreel::illustration
