// Names of GL's enumerants.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace glreel {

struct EnumName {
  std::uint32_t value;
  const char* name;
};

/// The registry's groups, each sorted by value. Group 0 holds every enumerant whose value is unambiguous.
extern const std::span<const std::span<const EnumName>> enum_groups;

/// The name in the group or else in group 0; null if there is none.
const char* find_enum_name(std::uint32_t value, unsigned group = 0);
std::string bit_names(std::uint32_t bits, unsigned group);
/// For a primitive mode, whose small values many other enumerants share.
const char* mode_name(std::uint32_t mode);
/// Whether the value that goes with a parameter name is an enumerant, as GL_NEAREST does with GL_TEXTURE_MIN_FILTER.
bool takes_enumerant(std::uint32_t pname);

}  // namespace glreel
