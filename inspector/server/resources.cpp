// The textures, arrays and programs of a draw.
#include "inspector/analysis/projector.h"
#include "inspector/analysis/texture_picture.h"
#include "inspector/analysis/vertex_input.h"
#include "inspector/report/wording.h"
#include "inspector/server/desk.h"
#include "schema/call_printer.h"

namespace glreel::server {
namespace {

using namespace analysis;
using report::brief;
using Sheet = session::ResourceSheet;

Sheet::Object describe_texture(Desk& desk, Walker& walker, const TextureInUse& texture,
                               const DrawState::TextureOrigins& origins) {
  constexpr int largest_side = 512;
  Sheet::Object object{report::describe(texture),
                       {{"bound", "", desk.cite(origins.binding)}, {"filled", "", desk.cite(origins.image)}},
                       shrunk(read_texture_picture(walker.features(), texture), largest_side, largest_side)};
  std::erase_if(object.facts, [](const session::Fact& fact) { return !fact.set_by; });
  for (std::size_t index = 0; index < texture.parameters.size(); ++index) {
    const StateValue& value = texture.parameters[index];
    if (origins.parameters[index] || value.variable->pname == GL_TEXTURE_MIN_FILTER)
      object.facts.push_back({value.name(), brief(value.json()), desk.cite(origins.parameters[index])});
  }
  return object;
}

Sheet::Object describe_array(Desk& desk, Walker& walker, const Draw& draw, const ArrayInUse& used,
                             const DrawState::ArrayOrigins& origins) {
  constexpr std::size_t shown_values = 3;
  Sheet::Object object{escaped(used.name),
                       {{"format", report::format_of(used), desk.cite(origins.pointer)},
                        {"data", report::home_of(used, draw.summary.origin.is_listed()), desk.cite(origins.data)}}};
  const std::vector<glm::vec4> values = read_vertex_input(walker.player(), draw, used.array.slot);
  for (std::size_t index = 0; index < std::min(values.size(), shown_values); ++index)
    object.facts.push_back({fmt::format("vertex {}", index), brief(values[index], 4)});
  return object;
}

Sheet::Program describe_program(Desk& desk, const ProgramInUse& used, const std::vector<std::optional<Origin>>& origins,
                                std::uint64_t draw_before) {
  Sheet::Program program{used.name};
  for (const Shader& shader : used.program->shaders) {
    program.shaders.push_back({shader.name, brief(json_of_enumerant(shader.stage)), shader.source});
    std::erase(program.shaders.back().source, '\r');
  }
  for (std::size_t index = 0; index < used.uniforms.size(); ++index) {
    const Uniform& uniform = *used.uniforms[index].uniform;
    const std::vector<double>& values = used.uniforms[index].values;
    const UniformShape shape = shape_of_uniform(uniform.type);
    session::Fact fact{escaped(uniform.name), brief(json_of_numbers(values)), desk.cite(origins[index])};
    if (origins[index] && origins[index]->call > draw_before) fact.before.emplace();
    program.uniforms.push_back(
        {fact, uniform.name, values, shape.rows, shape.scalar != Scalar::f32 && shape.scalar != Scalar::f64});
  }
  return program;
}

}  // namespace

Sheet answer(Desk& desk, const session::ResourceQuery& query) {
  const DrawState state = desk.state(query.draw);
  const Resources& resources = state.resources;
  Sheet sheet;
  desk.stepper().look_at(query.draw, [&](Walker& walker, const Draw& draw) {
    for (std::size_t index = 0; index < resources.textures.size(); ++index)
      sheet.textures.push_back(describe_texture(desk, walker, resources.textures[index], state.texture_origins[index]));
    for (std::size_t index = 0; index < resources.arrays.size(); ++index)
      sheet.arrays.push_back(describe_array(desk, walker, draw, resources.arrays[index], state.array_origins[index]));
  });
  const auto draw_before = query.draw > 0 ? desk.facts().draws[query.draw - 1].origin.call : ~std::uint64_t{0};
  for (std::size_t index = 0; index < resources.programs.size(); ++index)
    sheet.programs.push_back(
        describe_program(desk, resources.programs[index], state.uniform_origins[index], draw_before));
  return sheet;
}

}  // namespace glreel::server
