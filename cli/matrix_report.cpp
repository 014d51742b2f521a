#include "cli/matrix_report.h"

#include <glm/gtc/matrix_access.hpp>

namespace glreel::cli {
namespace {

using namespace analysis;

Json rounded(double number) { return json_of_number(static_cast<float>(number)); }

Json json_of(const Projection& projection) {
  const double scale = projection.is_perspective ? projection.near_plane : 1;
  return {{"kind", projection.is_perspective ? "perspective" : "orthographic"},
          {"field_of_view", projection.is_perspective ? rounded(projection.field_of_view()) : Json()},
          {"aspect", rounded(projection.aspect())},
          {"near", rounded(projection.near_plane)},
          {"far", rounded(projection.far_plane)},
          {"left", rounded(projection.left * scale)},
          {"right", rounded(projection.right * scale)},
          {"bottom", rounded(projection.bottom * scale)},
          {"top", rounded(projection.top * scale)},
          {"reversed", projection.is_reversed},
          {"oblique", projection.is_oblique}};
}

Json json_of(const Placement& placement) {
  return {{"position", cli::json_of(glm::vec3(placement.position))},
          {"angle", rounded(placement.angle)},
          {"axis", cli::json_of(glm::vec3(placement.axis))},
          {"scale", cli::json_of(glm::vec3(placement.scale))},
          {"mirrored", placement.is_mirrored},
          {"sheared", placement.is_sheared},
          {"eye", placement.eye ? cli::json_of(glm::vec3(*placement.eye)) : Json()}};
}

void print_level(const ExplainedMatrix& level, const Citations& citations) {
  if (level.projection) fmt::print("    {}\n", describe(*level.projection));
  if (level.placement && level.value != glm::mat4(1))
    fmt::print("    {}{}\n", level.projection ? "of something " : "", describe(*level.placement));
  if (level.value == glm::mat4(1)) fmt::print("    identity\n");
  for (int row = 0; row < 4 && level.value != glm::mat4(1); ++row) {
    const glm::vec4 entries = glm::row(level.value, row) + 0.0F;
    fmt::print("    {:12.5g} {:12.5g} {:12.5g} {:12.5g}\n", entries.x, entries.y, entries.z, entries.w);
  }
  constexpr std::size_t most_calls = 24;
  constexpr std::size_t longest_text = 48;
  const auto calls = std::span(level.history.calls).last(std::min(most_calls, level.history.calls.size()));
  Table table;
  if (level.history.is_cut || calls.size() < level.history.calls.size())
    table.add({"... after many calls without a reset"});
  for (const Origin origin : calls) {
    const std::string text = citations.text(origin);
    table.add({text.size() > longest_text && text.find('{') != std::string::npos
                   ? text.substr(0, text.find('{')) + "{...})"
                   : text,
               citations.place(origin)});
  }
  table.print("    ");
}

}  // namespace

Json json_of(const ExplainedStack& stack, const Citations& citations) {
  Json levels = Json::array();
  for (const ExplainedMatrix& level : stack.levels) {
    Json numbers = Json::array();
    Json calls = Json::array();
    for (int index = 0; index < 16; ++index) numbers.push_back(json_of_number(level.value[index / 4][index % 4]));
    for (const Origin origin : level.history.calls) calls.push_back(citations.json(origin));
    levels.push_back({{"matrix", numbers},
                      {"projection", level.projection ? json_of(*level.projection) : Json()},
                      {"placement", level.placement ? json_of(*level.placement) : Json()},
                      {"calls", calls},
                      {"has_earlier_calls", level.history.is_cut}});
  }
  return {{"name", stack.name}, {"uniform", stack.is_uniform}, {"camera", stack.is_camera}, {"levels", levels}};
}

void print_stack(const ExplainedStack& stack, const Citations& citations) {
  for (std::size_t level = 0; level < stack.levels.size(); ++level) {
    fmt::print("  {}{}{}\n", stack.is_uniform ? "uniform " : "", escaped(stack.name),
               level > 0 ? fmt::format(", {} below the top", level) : "");
    print_level(stack.levels[level], citations);
  }
}

}  // namespace glreel::cli
