#include "inspector/analysis/resources.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "driver/queries.h"
#include "inspector/analysis/uniforms.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

TextureInUse read_texture(replay::Player& player, GLint unit, GLenum target, std::string sampler) {
  constexpr GLint most_levels = 15;
  StateChanges changes;
  changes.set_integer(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit, gl::ActiveTexture);
  const auto get = [image = target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target](GLint level,
                                                                                                     GLenum pname) {
    GLint value = 0;
    gl::GetTexLevelParameteriv(image, level, pname, &value);
    return value;
  };
  TextureInUse texture{unit,
                       target,
                       player.names(Namespace::texture).to_recorded(driver::get_integer(binding_of(target))),
                       std::move(sampler),
                       {get(0, GL_TEXTURE_WIDTH), get(0, GL_TEXTURE_HEIGHT), get(0, GL_TEXTURE_DEPTH)}};
  while (texture.levels < most_levels && get(texture.levels, GL_TEXTURE_WIDTH) > 0) ++texture.levels;
  if (texture.levels > 0) texture.format = get(0, GL_TEXTURE_INTERNAL_FORMAT);
  texture.parameters = read_texture_parameters(player.features(), target);
  return texture;
}

/// The one that takes precedence among those that are enabled; GL_NONE if none is.
GLenum enabled_target(GLint unit) {
  StateChanges changes;
  changes.set_integer(GL_ACTIVE_TEXTURE, GL_TEXTURE0 + unit, gl::ActiveTexture);
  for (const GLenum target : {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D, GL_TEXTURE_1D}) {
    if (driver::is_enabled(target)) return target;
  }
  return GL_NONE;
}

ProgramInUse read_program(replay::Player& player, const Program& program) {
  ProgramInUse used{player.names(Namespace::program).to_recorded(program.name), std::make_shared<Program>(program)};
  for (const Uniform& uniform : used.program->uniforms)
    used.uniforms.push_back(read_uniform_in_use(player, program, uniform));
  return used;
}

ArrayInUse describe_array(replay::Player& player, std::string name, const driver::ArrayState& array) {
  ArrayInUse used{std::move(name), array, player.names(Namespace::buffer).to_recorded(array.buffer)};
  if (array.buffer == 0) return used;
  StateChanges changes;
  changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, array.buffer);
  gl::GetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &used.buffer_size);
  return used;
}

}  // namespace

UniformInUse read_uniform_in_use(replay::Player& player, const Program& program, const Uniform& uniform) {
  const GLuint buffer = uniform.block >= 0 ? range_of_block(program, uniform.block).buffer : 0;
  return {&uniform, player.resources().recorded_location(program.name, uniform.location),
          player.names(Namespace::buffer).to_recorded(buffer), read_uniform(player.features(), program, uniform)};
}

std::vector<Input> inputs_in_use(Walker& walker) {
  std::vector<Input> fixed = {
      {"gl_Vertex", ArraySlot::vertex}, {"gl_Normal", ArraySlot::normal}, {"gl_Color", ArraySlot::color}};
  for (GLint unit = 0; unit < std::min(walker.features().texture_coordinate_sets, 8); ++unit)
    fixed.push_back({fmt::format("gl_MultiTexCoord{}", unit), texture_slot(unit)});
  const auto programs = walker.programs().in_use();
  if (programs.empty() || !programs[0]->has_vertex_stage) {
    if (!walker.features().has_fixed_function) return {};
    const driver::ErrorWatch watch(walker.features());
    std::erase_if(fixed, [](const Input& input) {
      return input.slot > ArraySlot::first_texture &&
             enabled_target(static_cast<GLint>(number(input.slot) - number(ArraySlot::first_texture))) == GL_NONE;
    });
    return fixed;
  }
  std::vector<Input> inputs;
  for (const Attribute& attribute : programs[0]->attributes) {
    const auto built_in = std::ranges::find(fixed, attribute.name, &Input::name);
    if (built_in != fixed.end()) inputs.push_back(*built_in);
    if (attribute.location >= 0 && built_in == fixed.end())
      inputs.push_back({attribute.name, generic_slot(attribute.location)});
  }
  return inputs;
}

std::vector<Sampled> sampled_units(Walker& walker) {
  const driver::ErrorWatch watch(walker.features());
  const std::vector<const Program*> programs = walker.programs().in_use();
  std::vector<Sampled> all;
  for (const Program* program : programs) {
    for (const Uniform& uniform : program->uniforms) {
      const GLenum target = target_of_sampler(uniform.type);
      const auto unit = target == GL_NONE ? std::vector<double>() : read_uniform(walker.features(), *program, uniform);
      if (!unit.empty()) all.push_back({static_cast<GLint>(unit[0]), target, uniform.name});
    }
  }
  for (GLint unit = 0; unit < walker.features().texture_coordinate_sets && programs.empty(); ++unit) {
    if (const GLenum target = enabled_target(unit)) all.push_back({unit, target});
  }
  return all;
}

Resources read_resources(Walker& walker, const Draw& draw) {
  replay::Player& player = walker.player();
  const driver::ErrorWatch watch(player.features());
  Resources resources;
  for (const Program* program : walker.programs().in_use())
    resources.programs.push_back(read_program(player, *program));
  for (const auto& [unit, target, sampler] : sampled_units(walker))
    resources.textures.push_back(read_texture(player, unit, target, std::string(sampler)));
  if (draw.summary.function == Command::glBegin || has_trait(draw.summary.function, trait::rectangle)) return resources;
  for (const Input& input : inputs_in_use(walker)) {
    const auto array = array_of(player, draw, input.slot);
    if (array) resources.arrays.push_back(describe_array(player, input.name, *array));
  }
  return resources;
}

}  // namespace glreel::analysis
