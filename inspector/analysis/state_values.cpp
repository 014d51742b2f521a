#include "inspector/analysis/state_values.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "driver/queries.h"
#include "replay/seek/state_effects.h"
#include "schema/enum_names.h"

namespace glreel::analysis {
namespace {

constexpr StateVariable clip_plane = {"EQUATION", replay::plane_equation, StateScope::context, StateKind::real,
                                      4,          GL_TRANSFORM_BIT};
constexpr StateVariable generic_attribute = {
    "GL_CURRENT_VERTEX_ATTRIB", GL_CURRENT_VERTEX_ATTRIB, StateScope::context, StateKind::real, 4, GL_CURRENT_BIT};

void ask(const StateVariable& variable, GLenum qualifier, GLfloat* values) {
  const GLenum pname = variable.pname;
  switch (variable.scope) {
    case StateScope::light: return gl::GetLightfv(qualifier, pname, values);
    case StateScope::material: return gl::GetMaterialfv(qualifier, pname, values);
    case StateScope::texture_environment: return gl::GetTexEnvfv(GL_TEXTURE_ENV, pname, values);
    case StateScope::texture_generation: return gl::GetTexGenfv(qualifier, pname, values);
    case StateScope::texture: return gl::GetTexParameterfv(qualifier, pname, values);
    default:
      return pname == GL_CURRENT_VERTEX_ATTRIB ? gl::GetVertexAttribfv(qualifier, pname, values)
                                               : gl::GetFloatv(pname, values);
  }
}

/// Adds nothing if the context refuses the question.
void add_value(std::vector<StateValue>& all, const StateVariable& variable, std::uint64_t qualifier) {
  StateValue value{&variable, qualifier};
  if (variable.kind == StateKind::capability) {
    value.numbers[0] = gl::IsEnabled(variable.pname);
  } else if (&variable == &clip_plane) {
    gl::GetClipPlane(static_cast<GLenum>(qualifier), value.numbers.data());
  } else if (variable.kind != StateKind::real && variable.scope <= StateScope::fixed_unit) {
    std::ranges::copy(driver::get_integers<16>(variable.pname), value.numbers.begin());
  } else {
    std::array<GLfloat, 16> answer{};
    ask(variable, static_cast<GLenum>(qualifier), answer.data());
    std::ranges::copy(answer, value.numbers.begin());
  }
  if (gl::GetError() == GL_NO_ERROR) all.push_back(value);
}

void add_scope(std::vector<StateValue>& all, StateScope scope, std::uint64_t qualifier) {
  auto variable = std::ranges::lower_bound(state_variables, scope, {}, &StateVariable::scope);
  for (; variable != state_variables.end() && variable->scope == scope; ++variable)
    add_value(all, *variable, qualifier);
}

void add_units(std::vector<StateValue>& all, const driver::Features& features) {
  constexpr GLint most_units = 32;
  const GLint units = features.has(Feature::shaders) ? driver::get_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)
                                                     : features.texture_coordinate_sets;
  const GLint active = driver::get_integer(GL_ACTIVE_TEXTURE);
  for (GLint unit = 0; unit < std::min(units, most_units); ++unit) {
    gl::ActiveTexture(GL_TEXTURE0 + unit);
    add_scope(all, StateScope::unit, unit);
    if (unit >= features.texture_coordinate_sets) continue;
    add_scope(all, StateScope::fixed_unit, unit);
    add_scope(all, StateScope::texture_environment, unit);
    for (const GLenum coordinate : features.is_es ? std::vector<GLenum>() : std::vector<GLenum>{GL_S, GL_T, GL_R, GL_Q})
      add_scope(all, StateScope::texture_generation, replay::two_qualifiers(unit, coordinate));
  }
  gl::ActiveTexture(active);
}

GLenum recorded_color_buffer(const replay::Stage& stage, GLenum buffer) {
  const replay::Surface* surface = stage.binding().draw.get();
  const replay::Context& context = stage.context();
  if (!surface || buffer == GL_NONE || (surface->format.double_buffered && !context.stand_in)) return buffer;
  if (buffer == replay::StandIn::attachment(GL_FRONT)) return GL_FRONT;
  return surface->recorded.format->double_buffered || context.features.is_es ? GL_BACK : GL_FRONT;
}

void translate_names(const replay::Stage& stage, StateValue& value) {
  replay::Context& context = stage.context();
  const GLenum pname = value.variable->pname;
  const auto number = static_cast<GLuint>(static_cast<std::int64_t>(value.numbers[0]));
  if (value.variable->kind == StateKind::object)
    value.numbers[0] = context.names(namespace_bound_at(*value.variable)).to_recorded(number);
  if (pname != GL_DRAW_BUFFER0 && pname != GL_READ_BUFFER) return;
  const GLenum binding = pname == GL_READ_BUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING;
  if (driver::bound_framebuffer(context.features, binding) == context.window_framebuffer())
    value.numbers[0] = recorded_color_buffer(stage, number);
}

}  // namespace

Json json_of_enumerant(GLenum value) {
  const char* name = value == GL_NONE ? "GL_NONE" : find_enum_name(value);
  return name ? Json(name) : Json(value);
}

Json json_of_number(double value) {
  if (!std::isfinite(value)) return fmt::to_string(value);
  if (value == std::floor(value) && std::abs(value) < 1e15) return static_cast<std::int64_t>(value);
  const auto single = static_cast<float>(value);
  return single == value ? std::strtod(fmt::to_string(single).c_str(), nullptr) : value;
}

Json json_of_numbers(std::span<const double> numbers) {
  Json all = Json::array();
  for (const double number : numbers) all.push_back(json_of_number(number));
  return all.size() == 1 ? all[0] : all;
}

std::string StateValue::name() const {
  const auto low = static_cast<GLenum>(qualifier);
  const auto unit = [](std::uint64_t number) {
    return number == 0 ? std::string() : fmt::format("GL_TEXTURE{}.", number);
  };
  if (variable == &clip_plane) return fmt::format("GL_CLIP_PLANE{}.{}", low - GL_CLIP_PLANE0, variable->name);
  if (variable == &generic_attribute) return fmt::format("{}[{}]", variable->name, low);
  switch (variable->scope) {
    case StateScope::context:
    case StateScope::texture: return variable->name;
    case StateScope::light: return fmt::format("GL_LIGHT{}.{}", low - GL_LIGHT0, variable->name);
    case StateScope::material: return fmt::format("{}.{}", find_enum_name(low), variable->name);
    case StateScope::texture_generation:
      return fmt::format("{}{}.{}", unit(qualifier >> 32), find_enum_name(low), variable->name);
    default: return unit(qualifier) + variable->name;
  }
}

Json StateValue::json() const {
  Json all = Json::array();
  for (const double number : std::span(numbers).first(variable->count)) {
    const StateKind kind = variable->kind;
    if (kind == StateKind::capability || kind == StateKind::boolean) {
      all.push_back(number != 0);
    } else if (kind == StateKind::operand && (number == 0 || number == 1)) {
      all.push_back(number == 0 ? "GL_ZERO" : "GL_ONE");
    } else if (kind == StateKind::enumerant || kind == StateKind::operand) {
      all.push_back(json_of_enumerant(static_cast<GLenum>(static_cast<std::int64_t>(number))));
    } else {
      all.push_back(json_of_number(number));
    }
  }
  return variable->count == 1 ? all[0] : all;
}

std::vector<StateValue> read_state_values(const replay::Stage& stage) {
  const driver::Features& features = stage.context().features;
  const driver::ErrorWatch watch(features);
  std::vector<StateValue> all;
  add_scope(all, StateScope::context, 0);
  for (GLenum index = 0; index < 8 && features.has_fixed_function; ++index)
    add_scope(all, StateScope::light, GL_LIGHT0 + index);
  for (GLenum index = 0; index < 2 && features.has_fixed_function; ++index)
    add_scope(all, StateScope::material, GL_FRONT + index);
  for (GLenum index = 0; index < 6 && features.is_compatibility(); ++index)
    add_value(all, clip_plane, GL_CLIP_PLANE0 + index);
  for (GLint index = 0; index < features.generic_attributes; ++index) add_value(all, generic_attribute, index);
  add_units(all, features);
  for (StateValue& value : all) translate_names(stage, value);
  return all;
}

std::vector<StateValue> read_texture_parameters(const driver::Features& features, GLenum target) {
  const driver::ErrorWatch watch(features);
  std::vector<StateValue> all;
  add_scope(all, StateScope::texture, target);
  return all;
}

Namespace namespace_bound_at(const StateVariable& variable) {
  switch (variable.pname) {
    case GL_CURRENT_PROGRAM: return Namespace::program;
    case GL_PROGRAM_PIPELINE_BINDING: return Namespace::program_pipeline;
    case GL_SAMPLER_BINDING: return Namespace::sampler;
    case GL_VERTEX_ARRAY_BINDING: return Namespace::vertex_array;
    case GL_RENDERBUFFER_BINDING: return Namespace::renderbuffer;
    case GL_DRAW_FRAMEBUFFER_BINDING:
    case GL_READ_FRAMEBUFFER_BINDING: return Namespace::framebuffer;
    default: return variable.scope == StateScope::unit ? Namespace::texture : Namespace::buffer;
  }
}

bool affects_drawing(const StateVariable& variable) {
  constexpr AttributeGroups bystanders =
      client_groups(GL_CLIENT_ALL_ATTRIB_BITS) | GL_PIXEL_MODE_BIT | GL_LIST_BIT | GL_ACCUM_BUFFER_BIT;
  const std::string_view name = variable.name;
  return variable.kind != StateKind::object && (variable.groups & bystanders) == 0 && !name.ends_with("_STACK_DEPTH") &&
         !name.ends_with("_CLEAR_VALUE") && !name.starts_with("GL_CURRENT_RASTER") &&
         variable.pname != GL_MATRIX_MODE && variable.pname != GL_ACTIVE_TEXTURE;
}

}  // namespace glreel::analysis
