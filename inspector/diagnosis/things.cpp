#include "inspector/diagnosis/things.h"

#include <fmt/format.h>

namespace glreel::diagnosis {
namespace {

Bounds box_of(const SceneDraw& draw) {
  Bounds box;
  for (const glm::vec3 point : draw.points) box.include(point);
  return box;
}

bool touch(const Bounds& first, const Bounds& second) {
  const double slack = 1e-3 * glm::distance(first.low, first.high);
  return glm::all(glm::lessThanEqual(first.low, second.high + slack)) &&
         glm::all(glm::lessThanEqual(second.low, first.high + slack));
}

bool continues(const SceneDraw& before, const SceneDraw& draw) {
  return before.pass == draw.pass && before.space == draw.space && before.modelview == draw.modelview &&
         before.blending == draw.blending && before.tests_depth == draw.tests_depth &&
         before.writes_color == draw.writes_color &&
         before.positions.raster.culled_face == draw.positions.raster.culled_face;
}

using Place = std::array<std::int64_t, 3>;
/// How many polygons have each, in that direction.
using Edges = std::map<std::pair<Place, Place>, int>;

void judge_edges(const Edges& edges, Shape& shape) {
  std::size_t open = 0;
  std::size_t doubled = 0;
  for (const auto& [edge, count] : edges) {
    const bool has_twin = edges.contains({edge.second, edge.first});
    open += count == 1 && !has_twin ? 1 : 0;
    doubled += count == 2 && !has_twin ? 1 : 0;
  }
  shape.is_closed = !shape.is_flat && open * 20 < edges.size();
  shape.has_mixed_winding = doubled > 0;
}

}  // namespace

std::vector<Thing> find_things(const Scene& scene) {
  std::vector<Thing> things;
  for (std::size_t number = 0; number < scene.draws.size(); ++number) {
    const Bounds box = box_of(scene.draws[number]);
    const bool is_same = number > 0 && continues(scene.draws[number - 1], scene.draws[number]);
    // Opposite faces of a box do not touch, but are of one size, and the next face joins them.
    const auto is_near = [&](const Thing& thing) {
      const double size = glm::distance(box.low, box.high);
      const bool is_alike = size < 3 * thing.size() && thing.size() < 3 * size;
      const bool is_face =
          scene.draws[number].summary.primitives <= 2 && glm::distance(box.low, thing.box.low) < 1.5 * size && is_alike;
      return is_face || (touch(thing.box, box) && (is_alike || thing.end - thing.first > 2));
    };
    if (!is_same || box.empty() || things.back().box.empty() || !is_near(things.back())) things.push_back({number});
    things.back().end = number + 1;
    if (box.empty()) continue;
    things.back().box.include(box.low);
    things.back().box.include(box.high);
  }
  std::map<std::string, int> earlier;
  for (Thing& thing : things) {
    const DrawSummary& summary = scene.draws[thing.first].summary;
    thing.key = fmt::format("{} {} {}", name_of(summary.function), summary.mode.value_or(0), summary.vertices);
    thing.key += fmt::format(" {}", earlier[thing.key]++);
  }
  return things;
}

glm::dvec3 normal_of(const SceneDraw& draw, std::span<const std::uint32_t> corners) {
  glm::dvec3 sum(0);
  const glm::dvec3 first = draw.points[corners[0]];
  for (std::size_t index = 2; index < corners.size(); ++index)
    sum += glm::cross(glm::dvec3(draw.points[corners[index - 1]]) - first,
                      glm::dvec3(draw.points[corners[index]]) - first);
  return sum;
}

Shape shape_of(const Scene& scene, const Thing& thing) {
  const double cell = std::max(thing.size(), 1e-20) * 3e-4;
  Edges edges;
  std::optional<glm::dvec3> direction;
  Shape shape;
  glm::dvec3 facing(0);
  double area = 0;
  for (const SceneDraw& draw : std::span(scene.draws).subspan(thing.first, thing.end - thing.first)) {
    const auto place = [&](std::uint32_t corner) {
      const glm::dvec3 cells = (glm::dvec3(draw.points[corner]) - thing.box.low) / cell + 0.37;
      return Place{std::llround(cells.x), std::llround(cells.y), std::llround(cells.z)};
    };
    draw.positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      const glm::dvec3 normal = primitive.corners.size() > 2 ? normal_of(draw, primitive.corners) : glm::dvec3(0);
      if (!(glm::length(normal) > cell * cell)) return;
      facing += normal;
      area += glm::length(normal);
      if (!direction) direction = glm::normalize(normal);
      shape.is_flat &= std::abs(glm::dot(*direction, glm::normalize(normal))) > 0.87;
      for (std::size_t index = 0; index < primitive.corners.size() && edges.size() < 100'000; ++index) {
        const std::pair edge(place(primitive.corners[index]),
                             place(primitive.corners[(index + 1) % primitive.corners.size()]));
        if (edge.first != edge.second) ++edges[edge];
      }
    });
  }
  judge_edges(edges, shape);
  // A fine grid has few open edges too, but all of it faces one way.
  shape.is_closed &= glm::length(facing) < area / 2;
  return shape;
}

bool lies_inside(const Thing& inner, const Thing& outer) {
  const double slack = 0.02 * outer.size();
  return &inner != &outer && !inner.box.empty() &&
         glm::all(glm::greaterThanEqual(inner.box.low, outer.box.low - slack)) &&
         glm::all(glm::lessThanEqual(inner.box.high, outer.box.high + slack));
}

}  // namespace glreel::diagnosis
