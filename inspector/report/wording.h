// The words for the analysis's results, which the command line and the inspector share.
#pragma once

#include <glm/vec3.hpp>

#include "schema/json.h"

namespace glreel::analysis {
struct ArrayInUse;
struct DrawSummary;
struct Mesh;
struct MeshPrimitive;
struct Pass;
struct PixelEvent;
struct Placement;
struct Projection;
struct Scope;
struct TextureInUse;
struct Vertex;
}  // namespace glreel::analysis

namespace glreel::report {

/// To a few digits, for people.
std::string brief(double number, int digits = 5);
template <int length, typename T>
std::string brief(const glm::vec<length, T>& vector, int digits = 5) {
  std::string text;
  for (int index = 0; index < length; ++index) text += (index > 0 ? " " : "") + brief(vector[index], digits);
  return text;
}
/// A value without JSON's quotes and brackets.
std::string brief(const Json& value);
std::string describe(const analysis::Pass& pass);
std::string describe(const analysis::DrawSummary& draw);
std::string describe(const analysis::Scope& scope);
std::string describe(const analysis::Projection& projection);
std::string describe(const analysis::Placement& placement);
std::string describe(const analysis::TextureInUse& texture);
/// Its components and stride.
std::string format_of(const analysis::ArrayInUse& used);
/// Where its data lies.
std::string home_of(const analysis::ArrayInUse& used, bool is_listed);
std::string outcome_of(const analysis::PixelEvent& event);
std::string fate_of(const analysis::MeshPrimitive& primitive);
/// What is odd about its positions; empty if nothing is.
std::string remark_on(const analysis::Mesh& mesh);

inline constexpr std::array space_names = {"object", "eye", "clip", "ndc", "window"};
/// One for each of those.
std::vector<std::string> spaces_of(const analysis::Vertex& vertex);
std::string input_of(const analysis::Mesh& mesh, const analysis::Vertex& vertex, std::size_t input);

}  // namespace glreel::report
