#include "inspector/analysis/raster_state.h"

#include <glm/gtc/type_ptr.hpp>

#include "driver/queries.h"
#include "inspector/analysis/camera.h"

namespace glreel::analysis {
namespace {

constexpr unsigned user_plane_count = 8;

/// Keeps the part where distance(corner) is not negative.
template <typename Distance>
Polygon cut(const Polygon& corners, Distance distance) {
  Polygon kept;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const glm::dvec4& from = corners[index];
    const glm::dvec4& to = corners[(index + 1) % corners.size()];
    const double here = distance(from);
    const double there = distance(to);
    if (here >= 0) kept.push_back(from);
    const bool closes_line = corners.size() == 2 && index == 1;
    if ((here >= 0) != (there >= 0) && !closes_line) kept.push_back(from + (to - from) * (here / (here - there)));
  }
  return kept;
}

}  // namespace

std::vector<std::string> plane_names(unsigned planes) {
  constexpr std::array names = {"left", "right", "bottom", "top", "near", "far"};
  std::vector<std::string> found;
  for (unsigned index = 0; index < names.size() + user_plane_count; ++index) {
    if ((planes >> index & 1) == 0) continue;
    found.push_back(index < names.size() ? names.at(index) : "GL_CLIP_PLANE" + std::to_string(index - names.size()));
  }
  return found;
}

void Bounds::include(glm::dvec3 point) {
  if (glm::any(glm::isnan(point))) return;
  low = glm::min(low, point);
  high = glm::max(high, point);
}

bool Bounds::reaches(glm::dvec2 point, double margin) const {
  return point.x >= low.x - margin && point.x <= high.x + margin && point.y >= low.y - margin &&
         point.y <= high.y + margin;
}

double RasterState::signed_distance(unsigned one_plane, glm::dvec4 clip) const {
  switch (one_plane) {
    case plane::left: return clip.w + clip.x;
    case plane::right: return clip.w - clip.x;
    case plane::bottom: return clip.w + clip.y;
    case plane::top: return clip.w - clip.y;
    case plane::near: return mapping.is_zero_to_one ? clip.z : clip.w + clip.z;
    case plane::far: return clip.w - clip.z;
    default: break;
  }
  const auto found =
      std::ranges::find_if(user_planes, [=](const auto& user) { return plane::user << user.first == one_plane; });
  return found == user_planes.end() ? 0 : glm::dot(found->second, clip);
}

unsigned RasterState::planes_beyond(glm::dvec4 clip) const {
  unsigned planes = 0;
  for (const unsigned each : {plane::left, plane::right, plane::bottom, plane::top, plane::near, plane::far}) {
    planes |= signed_distance(each, clip) < 0 ? each : 0;
  }
  for (const auto& [number, equation] : user_planes) planes |= glm::dot(equation, clip) < 0 ? plane::user << number : 0;
  return clamps_depth ? planes & ~(plane::near | plane::far) : planes;
}

glm::dvec3 RasterState::to_window(glm::dvec4 clip) const {
  const glm::dvec3 ndc = glm::dvec3(clip) / clip.w;
  const double depth = mapping.is_zero_to_one ? ndc.z : (ndc.z + 1) / 2;
  return {viewport[0] + (ndc.x + 1) * viewport[2] / 2,
          viewport[1] + ((is_upside_down ? -ndc.y : ndc.y) + 1) * viewport[3] / 2,
          mapping.near_value + depth * (mapping.far_value - mapping.near_value)};
}

Polygon RasterState::clipped(Polygon corners, unsigned planes) const {
  double largest = 0;
  for (const glm::dvec4& corner : corners) largest = std::max(largest, std::abs(corner.w));
  corners = cut(corners, [largest](glm::dvec4 corner) { return corner.w - 1e-9 * largest; });
  for (; planes != 0; planes &= planes - 1) {
    corners = cut(corners, [&](glm::dvec4 corner) { return signed_distance(planes & -planes, corner); });
  }
  return corners;
}

std::optional<bool> RasterState::faces_front(std::span<const glm::dvec4> corners) const {
  // With x, y and w in the place of the window's coordinates this holds behind the eye too.
  const auto flat = [&](std::size_t index) { return glm::dvec3(corners[index].x, corners[index].y, corners[index].w); };
  const bool is_in_front = std::ranges::all_of(corners, [](glm::dvec4 corner) { return corner.w > 0; });
  double area = 0;
  for (std::size_t index = 2; index < corners.size(); ++index) {
    const double weight = is_in_front ? corners[0].w * corners[index - 1].w * corners[index].w : 1;
    area += glm::determinant(glm::dmat3(flat(0), flat(index - 1), flat(index))) / weight;
  }
  if (!(std::abs(area) > 0)) return std::nullopt;
  return (area > 0) == (front_face == GL_CCW);
}

bool RasterState::culls(std::span<const glm::dvec4> corners) const {
  if (culled_face == GL_NONE || corners.size() < 3) return false;
  return culled_face == GL_FRONT_AND_BACK || faces_front(corners).value_or(false) == (culled_face == GL_FRONT);
}

namespace {

std::array<double, 3> read_spill(const driver::Features& features, bool has_shader) {
  using namespace driver;
  const bool is_sized_by_shader = has_shader && (features.is_es || is_enabled(GL_PROGRAM_POINT_SIZE));
  const bool is_attenuated =
      features.has_fixed_function && get_floats<3>(GL_POINT_DISTANCE_ATTENUATION) != std::array{1.0F, 0.0F, 0.0F};
  const double point = is_sized_by_shader || is_attenuated
                           ? get_floats<2>(features.is_es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE)[1]
                           : get_float(GL_POINT_SIZE);
  // Vertices snap to a fine grid. Samples and smoothing reach to a pixel's corners.
  const double edge = get_integer(GL_SAMPLES) > 0 || (!features.is_es && is_enabled(GL_POLYGON_SMOOTH)) ? 0.8 : 0.1;
  std::array spill = {0.71 * point + 1.5, get_float(GL_LINE_WIDTH) / 2 + 1.5, edge};
  for (const GLint mode :
       features.has(Feature::polygon_mode) ? get_integers<2>(GL_POLYGON_MODE) : std::array<GLint, 2>()) {
    if (mode == GL_POINT || mode == GL_LINE) spill[2] = std::max(spill[2], spill[mode == GL_POINT ? 0 : 1]);
  }
  return spill;
}

}  // namespace

RasterState read_raster_state(const driver::Features& features, bool has_shader) {
  using namespace driver;
  RasterState state{get_integers<4>(GL_VIEWPORT),
                    read_depth_mapping(features),
                    features.has(Feature::clip_control) && get_enum(GL_CLIP_ORIGIN) == GL_UPPER_LEFT,
                    features.has(Feature::depth_clamp) && is_enabled(GL_DEPTH_CLAMP),
                    get_enum(GL_FRONT_FACE),
                    is_enabled(GL_CULL_FACE) ? get_enum(GL_CULL_FACE_MODE) : GL_NONE};
  for (unsigned number = 0; number < 6 && features.is_compatibility() && !has_shader; ++number) {
    if (!is_enabled(GL_CLIP_PLANE0 + number)) continue;
    glm::dvec4 equation{0};
    gl::GetClipPlane(GL_CLIP_PLANE0 + number, glm::value_ptr(equation));
    state.user_planes.emplace_back(number, equation * glm::inverse(glm::dmat4(read_matrix(GL_PROJECTION_MATRIX))));
  }
  state.spill = read_spill(features, has_shader);
  state.widths = {features.is_es && has_shader ? 1 : get_float(GL_POINT_SIZE), get_float(GL_LINE_WIDTH)};
  return state;
}

}  // namespace glreel::analysis
