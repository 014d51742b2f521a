#include "cli/resource_report.h"

#include <sstream>

namespace glreel::cli {
namespace {

using namespace analysis;

Json json_of_texture(const TextureInUse& texture, const DrawState::TextureOrigins& origins,
                     const Citations& citations) {
  Json parameters = Json::object();
  Json setters = Json::object();
  for (std::size_t index = 0; index < texture.parameters.size(); ++index) {
    parameters[texture.parameters[index].name()] = texture.parameters[index].json();
    if (origins.parameters[index])
      setters[texture.parameters[index].name()] = citations.json(origins.parameters[index]);
  }
  return {{"unit", texture.unit},
          {"target", json_of_enumerant(texture.target)},
          {"texture", texture.name},
          {"sampler", texture.sampler.empty() ? Json() : Json(texture.sampler)},
          {"size", texture.size},
          {"levels", texture.levels},
          {"format", json_of_enumerant(texture.format)},
          {"bound_by", citations.json(origins.binding)},
          {"filled_by", citations.json(origins.image)},
          {"parameters", parameters},
          {"set_by", setters}};
}

Json json_of_array(const ArrayInUse& used, const DrawState::ArrayOrigins& origins, const Citations& citations) {
  const driver::ArrayState& array = used.array;
  return {{"name", used.name},
          {"components", array.components},
          {"type", json_of_enumerant(array.type)},
          {"normalized", array.is_normalized},
          {"stride", array.step()},
          {"divisor", array.divisor},
          {"buffer", used.buffer},
          {"offset", used.offset()},
          {"buffer_size", used.buffer_size},
          {"set_by", citations.json(origins.pointer)},
          {"filled_by", citations.json(origins.data)}};
}

Json json_of_program(const ProgramInUse& used, const std::vector<std::optional<Origin>>& origins,
                     const Citations& citations) {
  Json shaders = Json::array();
  Json uniforms = Json::array();
  for (const Shader& shader : used.program->shaders)
    shaders.push_back({{"shader", shader.name}, {"stage", json_of_enumerant(shader.stage)}, {"source", shader.source}});
  for (std::size_t index = 0; index < used.uniforms.size(); ++index) {
    const UniformInUse& uniform = used.uniforms[index];
    uniforms.push_back({{"name", uniform.uniform->name},
                        {"type", json_of_enumerant(uniform.uniform->type)},
                        {"value", json_of_numbers(uniform.values)},
                        {"buffer", uniform.uniform->block >= 0 ? Json(uniform.buffer) : Json()},
                        {"set_by", citations.json(origins[index])}});
  }
  return {{"program", used.name}, {"shaders", shaders}, {"uniforms", uniforms}};
}

void print_textures(const DrawState& state, const Citations& citations, bool shows_all) {
  if (!state.resources.textures.empty()) fmt::print("\ntextures\n");
  for (std::size_t index = 0; index < state.resources.textures.size(); ++index) {
    const TextureInUse& texture = state.resources.textures[index];
    const DrawState::TextureOrigins& origins = state.texture_origins[index];
    fmt::print("  {}\n", describe(texture));
    Table table;
    if (origins.binding) table.add({"bound", "", citations.place(origins.binding)});
    if (origins.image) table.add({"filled", "", citations.place(origins.image)});
    for (std::size_t each = 0; each < texture.parameters.size(); ++each) {
      const StateValue& value = texture.parameters[each];
      if (shows_all || origins.parameters[each] || value.variable->pname == GL_TEXTURE_MIN_FILTER)
        table.add({value.name(), brief(value.json()), citations.place(origins.parameters[each])});
    }
    table.print("    ");
  }
}

void print_program(const ProgramInUse& used, const std::vector<std::optional<Origin>>& origins,
                   const Citations& citations, bool shows_all) {
  fmt::print("\nprogram {}\n", used.name);
  for (const Shader& shader : used.program->shaders) {
    fmt::print("  {} {}, {}\n", brief(json_of_enumerant(shader.stage)), shader.name,
               counted(std::ranges::count(shader.source, '\n') + 1, "line"));
    std::istringstream lines(shows_all ? shader.source : "");
    for (std::string line; std::getline(lines, line);)
      fmt::print("    {}\n", escaped(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line));
  }
  Table table;
  for (std::size_t index = 0; index < used.uniforms.size(); ++index) {
    const UniformInUse& uniform = used.uniforms[index];
    table.add({escaped(uniform.uniform->name),
               uniform.values.size() == 16 && !shows_all ? "a matrix" : brief(json_of_numbers(uniform.values)),
               (uniform.uniform->block >= 0 ? fmt::format("in buffer {}; ", uniform.buffer) : "") +
                   (origins[index] ? citations.place(origins[index]) : "never set")});
  }
  table.print("  ");
}

}  // namespace

Json json_of_resources(const DrawState& state, const Citations& citations) {
  const auto list = [&citations](const auto& used, const auto& origins, auto describe) {
    Json all = Json::array();
    for (std::size_t index = 0; index < used.size(); ++index)
      all.push_back(describe(used[index], origins[index], citations));
    return all;
  };
  return {{"textures", list(state.resources.textures, state.texture_origins, json_of_texture)},
          {"arrays", list(state.resources.arrays, state.array_origins, json_of_array)},
          {"programs", list(state.resources.programs, state.uniform_origins, json_of_program)}};
}

void print_resources(const DrawState& state, const Citations& citations, bool shows_all) {
  print_textures(state, citations, shows_all);
  if (!state.resources.arrays.empty()) fmt::print("\narrays\n");
  Table table;
  for (std::size_t index = 0; index < state.resources.arrays.size(); ++index) {
    const ArrayInUse& used = state.resources.arrays[index];
    table.add({escaped(used.name), report::format_of(used), report::home_of(used, state.summary.origin.is_listed()),
               citations.place(state.array_origins[index].pointer)});
  }
  table.print("  ");
  for (std::size_t index = 0; index < state.resources.programs.size(); ++index)
    print_program(state.resources.programs[index], state.uniform_origins[index], citations, shows_all);
}

}  // namespace glreel::cli
