#include "inspector/analysis/draw_state.h"

#include "inspector/analysis/uniforms.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

using replay::Object;
using replay::StateKey;
using replay::StateLog;

std::optional<Origin> later(std::optional<Origin> first, std::optional<Origin> second) {
  return !first || (second && second->call >= first->call) ? second : first;
}

Object own_state(const StateLog& log) { return replay::context_object(log.bindings().context().id); }

Word unit_of(const StateValue& value) {
  const StateScope scope = value.variable->scope;
  if (scope == StateScope::texture_generation) return value.qualifier >> 32;
  return scope >= StateScope::unit && scope <= StateScope::texture_environment ? value.qualifier : 0;
}

std::vector<Setting> list_settings(Walker& walker, const driver::Target& target, const std::vector<StateValue>& values,
                                   const std::vector<StateValue>& defaults) {
  std::set<Word> used_units = {0};
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index] != defaults[index]) used_units.insert(unit_of(values[index]));
  }
  std::vector<Setting> settings = {{"GL_DEPTH_BITS", target.depth_bits},
                                   {"GL_STENCIL_BITS", target.has_stencil ? 8 : 0},
                                   {"GL_SAMPLES", target.samples}};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const StateValue& value = values[index];
    const bool is_default = value == defaults[index];
    if (!used_units.contains(unit_of(value)) || (is_default && value.variable->pname == GL_CURRENT_VERTEX_ATTRIB))
      continue;
    settings.push_back({value.name(), value.json(),
                        is_default ? std::nullopt : std::optional<Json>(std::in_place, defaults[index].json()),
                        setter_of(walker.log(), *value.variable, value.qualifier), true,
                        affects_drawing(*value.variable)});
  }
  return settings;
}

std::optional<Origin> last_filled(const StateLog& log, Object object) {
  return later(log.latest_setter_of(object, object.kind == Namespace::buffer ? GL_BUFFER : GL_TEXTURE),
               log.latest_setter_of(object, replay::updated_part));
}

std::optional<Origin> setter_of_pointer(const StateLog& log, ArraySlot slot) {
  const Object arrays = log.bindings().object(Namespace::vertex_array, log.bindings().context().client.vertex_array);
  if (slot >= ArraySlot::first_generic)
    return log.setter_of(
        {arrays, StateScope::context, GL_VERTEX_ATTRIB_ARRAY_POINTER, number(slot) - number(ArraySlot::first_generic)});
  const bool is_texture = slot >= ArraySlot::first_texture;
  const GLenum array = is_texture ? GL_TEXTURE_COORD_ARRAY : GL_VERTEX_ARRAY + number(slot);
  return log.setter_of(
      {arrays, StateScope::context, GL_VERTEX_ARRAY_POINTER,
       replay::two_qualifiers(array, is_texture ? number(slot) - number(ArraySlot::first_texture) : 0)});
}

void add_origins(const StateLog& log, DrawState& state) {
  for (const TextureInUse& used : state.resources.textures) {
    const Object texture = log.bindings().object(Namespace::texture, used.name);
    DrawState::TextureOrigins origins{
        log.setter_of({own_state(log), StateScope::unit, binding_of(used.target), static_cast<Word>(used.unit)}),
        last_filled(log, texture)};
    for (const StateValue& parameter : used.parameters)
      origins.parameters.push_back(
          log.setter_of({texture, StateScope::texture, parameter.variable->pname, used.name == 0 ? used.target : 0}));
    state.texture_origins.push_back(std::move(origins));
  }
  for (const ArrayInUse& used : state.resources.arrays) {
    const bool is_own = !state.summary.origin.is_listed();
    state.array_origins.push_back({is_own ? setter_of_pointer(log, used.array.slot) : std::nullopt,
                                   last_filled(log, log.bindings().object(Namespace::buffer, used.buffer))});
  }
  for (const ProgramInUse& program : state.resources.programs) {
    auto& origins = state.uniform_origins.emplace_back();
    for (const UniformInUse& uniform : program.uniforms)
      origins.push_back(setter_of_uniform(log, program.name, uniform));
  }
}

ExplainedMatrix explain(const glm::mat4& value, bool is_projection, const DepthMapping& mapping) {
  ExplainedMatrix matrix{value};
  if (is_projection || has_perspective(value)) matrix.projection = projection_of(value, mapping);
  if (!matrix.projection) matrix.placement = placement_of(value);
  if (matrix.projection && matrix.projection->view) matrix.placement = placement_of(*matrix.projection->view);
  return matrix;
}

void add_matrices(Walker& walker, const Draw& draw, DrawState& state) {
  const auto camera = find_camera(walker, read_positions(walker, draw).clip);
  const DepthMapping mapping = read_depth_mapping(walker.features());
  for (const MatrixStack& stack : walker.stacks().read(walker.features())) {
    const bool is_texture = stack.pname == GL_TEXTURE_MATRIX;
    auto histories =
        walker.log().matrix_history({own_state(walker.log()), is_texture ? StateScope::fixed_unit : StateScope::context,
                                     stack.pname, static_cast<Word>(stack.unit)});
    histories.resize(stack.levels.size());
    ExplainedStack& explained = state.matrices.emplace_back(
        ExplainedStack{stack.name, false, camera && camera->mode == GL_MODELVIEW + stack.pname - GL_MODELVIEW_MATRIX});
    for (std::size_t level = 0; level < stack.levels.size(); ++level)
      explained.levels.emplace_back(explain(stack.levels[level], stack.pname == GL_PROJECTION_MATRIX, mapping))
          .history = histories[level];
  }
  for (const MatrixUniform& matrix : read_matrix_uniforms(walker)) {
    const bool is_camera = camera && camera->uniform.uniform == matrix.uniform;
    state.matrices.push_back({matrix.uniform->name,
                              true,
                              is_camera,
                              {explain(is_camera ? camera->matrix : matrix.value, is_camera, mapping)}});
    state.matrices.back().levels[0].value = matrix.value;
    for (const ProgramInUse& program : state.resources.programs) {
      const auto used = std::ranges::find_if(
          program.uniforms, [&](const UniformInUse& each) { return each.uniform->name == matrix.uniform->name; });
      const auto setter =
          used == program.uniforms.end() ? std::nullopt : setter_of_uniform(walker.log(), program.name, *used);
      if (setter) state.matrices.back().levels[0].history.calls = {*setter};
    }
  }
}

}  // namespace

std::optional<Origin> setter_of(const StateLog& log, const StateVariable& variable, std::uint64_t qualifier) {
  const replay::Bindings& bindings = log.bindings();
  const replay::ContextState& context = bindings.context();
  const GLenum pname = variable.pname;
  auto latest = log.setter_of({own_state(log), variable.scope, pname, qualifier});
  if (variable.scope != StateScope::context || pname == GL_CURRENT_VERTEX_ATTRIB || pname == replay::plane_equation)
    return latest;
  // It may have been set for the first of several draw buffers or viewports, or belong to the object that is bound.
  for (const StateKey& key :
       {StateKey{own_state(log), StateScope::context, pname, 1},
        StateKey{bindings.object(Namespace::vertex_array, context.client.vertex_array), StateScope::context, pname},
        StateKey{bindings.object(Namespace::framebuffer,
                                 pname == GL_READ_BUFFER ? context.read_framebuffer : context.draw_framebuffer),
                 StateScope::context, pname}}) {
    latest = later(latest, log.setter_of(key));
  }
  return latest;
}

std::optional<Origin> setter_of_uniform(const StateLog& log, GLuint program, const UniformInUse& uniform) {
  if (uniform.uniform->block >= 0) return last_filled(log, log.bindings().object(Namespace::buffer, uniform.buffer));
  return log.setter_of({log.bindings().object(Namespace::program, program), StateScope::context, GL_UNIFORM,
                        static_cast<Word>(uniform.location)});
}

bool Setting::decides_order() const {
  constexpr std::array names = {"GL_DEPTH_BITS",      "GL_DEPTH_TEST", "GL_DEPTH_FUNC",
                                "GL_DEPTH_WRITEMASK", "GL_BLEND",      "GL_CULL_FACE"};
  return std::ranges::count(names, name) > 0;
}

std::set<std::uint64_t> DrawState::calls() const {
  std::set<std::uint64_t> numbers;
  const auto add = [&numbers](const std::optional<Origin>& origin) {
    if (origin) numbers.insert({origin->call, origin->compiled});
  };
  add(summary.origin);
  for (const Setting& setting : settings) add(setting.setter);
  for (const ExplainedStack& stack : matrices) {
    for (const ExplainedMatrix& level : stack.levels) std::ranges::for_each(level.history.calls, add);
  }
  for (const TextureOrigins& texture : texture_origins) {
    std::ranges::for_each(std::array{texture.binding, texture.image}, add);
    std::ranges::for_each(texture.parameters, add);
  }
  for (const ArrayOrigins& array : array_origins) std::ranges::for_each(std::array{array.pointer, array.data}, add);
  for (const auto& uniforms : uniform_origins) std::ranges::for_each(uniforms, add);
  return numbers;
}

std::vector<StateValue> read_default_values(replay::Stage& stage) {
  std::vector<StateValue> defaults;
  stage.with_new_context([&] { defaults = read_state_values(stage); });
  return defaults;
}

DrawState describe_state(Walker& walker, const Draw& draw, const std::vector<StateValue>& values,
                         const std::vector<StateValue>& defaults) {
  const replay::Stage& stage = walker.player().stage();
  DrawState state{draw.summary, {name_of_target(stage), replay::current_target(stage)}};
  state.resources = read_resources(walker, draw);
  add_origins(walker.log(), state);
  add_matrices(walker, draw, state);
  state.settings =
      list_settings(walker, state.pass.target, values, defaults.size() == values.size() ? defaults : values);
  return state;
}

DrawState state_at(OpenFrame& frame, std::size_t draw) {
  return frame.walk(
      [draw](Walker& walker) {
        const Draw& next = walker.walk_to(draw, Drawing::passed);
        replay::Stage& stage = walker.player().stage();
        const std::vector<StateValue> values = read_state_values(stage);
        return describe_state(walker, next, values, read_default_values(stage));
      },
      Logging::state);
}

}  // namespace glreel::analysis
