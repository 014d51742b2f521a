// GL's state variables, as schema/generator/state_rules.py lists them.
#pragma once

#include <cstdint>
#include <span>

#include "schema/command.h"
#include "schema/gl_types.h"

namespace glreel {

/// What there is one of the variable for. A fixed unit is a texture unit of the fixed-function pipeline.
enum class StateScope : std::uint8_t {
  context,
  unit,
  fixed_unit,
  texture_environment,
  texture_generation,
  light,
  material,
  texture,
};

/// An operand is an enumerant among which 0 and 1 are GL_ZERO and GL_ONE.
enum class StateKind : std::uint8_t { capability, boolean, enumerant, operand, integer, real, object };

/// The bits of glPushAttrib, and above them those of glPushClientAttrib.
using AttributeGroups = std::uint64_t;
constexpr AttributeGroups client_groups(GLbitfield bits) { return AttributeGroups{bits} << 32; }

struct StateVariable {
  const char* name;
  GLenum pname;
  StateScope scope;
  StateKind kind;
  std::uint8_t count;
  AttributeGroups groups;
};

extern const std::span<const StateVariable> state_variables;

/// Empty for a command whose arguments choose the variable. A `face` argument may still leave some out.
std::span<const StateVariable> variables_set_by(Command command);
/// Null if the table has none.
const StateVariable* find_variable(StateScope scope, GLenum pname);
/// The variable that tells what is bound to a target of textures or buffers; for other targets, the target.
GLenum binding_of(GLenum target);
/// The other way, for textures.
GLenum texture_target_of(GLenum binding);

}  // namespace glreel
