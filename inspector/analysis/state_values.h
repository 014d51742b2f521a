// Reads all of GL's state variables at once.
#pragma once

#include "replay/stage.h"
#include "schema/json.h"
#include "schema/state_variables.h"

namespace glreel::analysis {

/// As the program would have seen it: with the trace's names for objects and for a window's buffers.
struct StateValue {
  const StateVariable* variable = nullptr;
  std::uint64_t qualifier = 0;  // as in a replay::StateKey
  std::array<double, 16> numbers{};

  /// That of the variable, after the light, face, coordinate or texture unit other than 0 and a dot.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Json json() const;
  bool operator==(const StateValue&) const = default;
};

/// Those that the current context has. Contexts of one kind give the same variables in the same order.
std::vector<StateValue> read_state_values(const replay::Stage& stage);
/// Of the texture that is bound to the target.
std::vector<StateValue> read_texture_parameters(const driver::Features& features, GLenum target);
/// Whether it can change what a draw paints, other than by choosing arrays, textures, programs and framebuffers.
bool affects_drawing(const StateVariable& variable);
/// For a variable of the kind `object`.
Namespace namespace_bound_at(const StateVariable& variable);

/// An enumerant's name, or else its number.
Json json_of_enumerant(GLenum value);
/// A float's shortest digits, and no fraction for a whole number. What is not finite becomes a string.
Json json_of_number(double value);
/// One alone is no list.
Json json_of_numbers(std::span<const double> numbers);

}  // namespace glreel::analysis
