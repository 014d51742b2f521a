// Which pieces of state a call sets, and which others decide what it does.
#pragma once

#include "replay/seek/bindings.h"

namespace glreel::replay {

/// One piece of state. Besides GL's variables there are uniforms, arrays, attachments and the contents of objects.
struct StateKey {
  /// For a context's own state, the kind `none` with the context as the owner.
  Object object;
  StateScope scope = StateScope::context;
  GLenum pname = GL_NONE;
  /// The unit, light, face, location or the like. Texture generation has the unit above the coordinate.
  std::uint64_t qualifier = 0;

  auto operator<=>(const StateKey&) const = default;
};

/// In the place of a pname, for what GL has none for.
inline constexpr GLenum plane_equation = 1;
inline constexpr GLenum updated_part = 2;

inline Object context_object(Word context) { return {Namespace::none, context, 0}; }
inline std::uint64_t two_qualifiers(Word high, Word low) { return std::uint64_t{high} << 32 | low; }
/// The attribute groups that save it.
AttributeGroups groups_of(const StateKey& key);

struct Effects {
  enum class Kind : std::uint8_t {
    known,    // it sets these keys, and nothing else
    lasting,  // it has other effects, but depends on these keys alone
    unknown,  // it may depend on anything
  };

  Kind kind = Kind::known;
  std::vector<StateKey> sets;
  std::vector<StateKey> reads;
};

/// For a call that succeeds, before the bindings follow it. The stacks of matrices and attributes are not included.
Effects effects_of(Call call, const Bindings& bindings);

}  // namespace glreel::replay
