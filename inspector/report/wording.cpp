#include "inspector/report/wording.h"

#include <fmt/ranges.h>

#include "inspector/analysis/mesh.h"
#include "inspector/analysis/pixel_history.h"
#include "schema/call_printer.h"
#include "schema/enum_names.h"

namespace glreel::report {
namespace {

using namespace analysis;

/// Without what rounding leaves of a zero.
glm::dvec3 tidy(glm::dvec3 vector) {
  return glm::mix(vector, glm::dvec3(0), glm::lessThan(glm::abs(vector), glm::dvec3(1e-6 * glm::length(vector))));
}

}  // namespace

std::string brief(double number, int digits) { return fmt::format("{:.{}g}", number + 0.0, digits); }

std::string brief(const Json& value) {
  const auto one = [](const Json& element) {
    if (element.is_string()) return escaped(element.get<std::string>());
    return element.is_number_float() ? brief(element.get<double>(), 6) : (element.is_null() ? "none" : element.dump());
  };
  if (!value.is_array()) return one(value);
  std::string text;
  for (const Json& element : value) text += (text.empty() ? "" : " ") + one(element);
  return text;
}

std::string describe(const Pass& pass) {
  const driver::Target& target = pass.target;
  std::string text = pass.name.framebuffer != 0 ? fmt::format("framebuffer {}", pass.name.framebuffer)
                                                : fmt::format("surface {}", pass.name.surface);
  text += fmt::format(", {}x{}, {}", target.width, target.height,
                      target.depth_bits > 0 ? fmt::format("{} depth bits", target.depth_bits) : "no depth buffer");
  return target.samples > 0 ? text + ", " + counted(target.samples, "sample") : text;
}

std::string describe(const DrawSummary& draw) {
  std::string text = name_of(draw.function);
  if (draw.mode) text += fmt::format(" {}", mode_name(*draw.mode));
  if (draw.vertices > 0 || draw.primitives == 0)
    text += fmt::format(", {} {}, {}", fmt::group_digits(draw.vertices), draw.vertices == 1 ? "vertex" : "vertices",
                        counted(draw.primitives, "primitive"));
  return draw.instances != 1 ? text + ", " + counted(draw.instances, "instance") : text;
}

std::string describe(const Scope& scope) {
  constexpr std::array kinds = {"group", "list", "push"};
  return fmt::format("{} {}", kinds.at(static_cast<std::size_t>(scope.kind)), escaped(scope.label));
}

std::string describe(const Projection& projection) {
  std::string text = projection.is_perspective
                         ? fmt::format("perspective, field of view {} degrees, aspect {}",
                                       brief(projection.field_of_view(), 4), brief(projection.aspect(), 4))
                         : fmt::format("orthographic, left {}, right {}, bottom {}, top {}", brief(projection.left),
                                       brief(projection.right), brief(projection.bottom), brief(projection.top));
  text += fmt::format(", near {}, far {}", brief(projection.near_plane, 4),
                      std::isnan(projection.far_plane) ? "lost" : brief(projection.far_plane, 4));
  const bool is_off_centre =
      projection.is_perspective &&
      std::abs(projection.left + projection.right) + std::abs(projection.bottom + projection.top) > 1e-4;
  return text + (projection.is_reversed ? ", reversed" : "") + (is_off_centre ? ", off centre" : "") +
         (projection.is_oblique ? ", slanted near plane" : "");
}

std::string describe(const Placement& placement) {
  std::vector<std::string> parts = {"at " + brief(tidy(placement.position))};
  if (placement.angle != 0)
    parts.push_back(
        fmt::format("turned {} degrees about {}", brief(placement.angle, 4), brief(tidy(placement.axis), 3)));
  if (glm::distance(placement.scale, glm::dvec3(1)) > 1e-5) parts.push_back("scaled by " + brief(placement.scale, 4));
  if (placement.is_mirrored) parts.emplace_back("mirrored");
  if (placement.is_sheared) parts.emplace_back("sheared");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe(const TextureInUse& texture) {
  return fmt::format(
      "unit {}{}: {} {}, {}", texture.unit, texture.sampler.empty() ? "" : " (" + escaped(texture.sampler) + ")",
      brief(json_of_enumerant(texture.target)), texture.name,
      texture.levels == 0
          ? "without an image"
          : fmt::format("{}, {}, {}", fmt::join(std::span(texture.size).first(texture.size[2] > 1 ? 3 : 2), "x"),
                        brief(json_of_enumerant(texture.format)), counted(texture.levels, "level")));
}

std::string format_of(const ArrayInUse& used) {
  return fmt::format("{} {}, stride {}", used.array.components, brief(json_of_enumerant(used.array.type)),
                     used.array.step());
}

std::string home_of(const ArrayInUse& used, bool is_listed) {
  if (used.buffer == 0 && !used.array.pointer) return "no pointer, so it reads as zeros";
  if (used.buffer == 0) return is_listed ? "copied into the list" : "client memory";
  return fmt::format("buffer {} of {}, from {}", used.buffer, counted(used.buffer_size, "byte"), used.offset());
}

std::string outcome_of(const PixelEvent& event) {
  switch (event.result) {
    case Result::passed: return event.kind != PixelEvent::Kind::fragment ? "" : (event.blends ? "blended" : "passed");
    case Result::culled: return "culled";
    case Result::clipped:
      return fmt::format("clipped by {}",
                         event.clipping_planes != 0 ? plane_names(event.clipping_planes)[0] : "a clip distance");
    case Result::discarded: return "discarded";
    case Result::unprobed: return "not probed, since " + event.why_unprobed.value_or("");
    default: return fmt::format("failed the {} test", name_of(event.result));
  }
}

std::string fate_of(const MeshPrimitive& primitive) {
  std::vector<std::string> parts;
  if (primitive.is_culled) parts.emplace_back("culled");
  if (primitive.clipping_planes != 0)
    parts.push_back(fmt::format("{} by {}", primitive.is_outside ? "clipped away" : "cut",
                                fmt::join(plane_names(primitive.clipping_planes), ", ")));
  return parts.empty() ? "drawn" : fmt::format("{}", fmt::join(parts, "; "));
}

std::string remark_on(const Mesh& mesh) {
  if (!mesh.has_facts) return "the positions are not known, since " + mesh.why_unknown;
  if (mesh.source == PositionSource::last_stage)
    return "these are the primitives that the last stage before clipping puts out";
  return mesh.source == PositionSource::feedback ? "these are the primitives that are left after clipping" : "";
}

std::vector<std::string> spaces_of(const Vertex& vertex) {
  const auto cell = [](const auto& vector) { return vector ? brief(*vector, 4) : "?"; };
  return {
      cell(vertex.object), cell(vertex.eye), cell(vertex.clip), cell(vertex.ndc),
      vertex.window ? fmt::format("{:.2f} {:.2f} {:.6f}", vertex.window->x, vertex.window->y, vertex.window->z) : "?"};
}

std::string input_of(const Mesh& mesh, const Vertex& vertex, std::size_t input) {
  return input == mesh.normal ? brief(glm::vec3(vertex.inputs[input]), 3) : brief(vertex.inputs[input], 3);
}

}  // namespace glreel::report
