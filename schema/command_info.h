// What the generator knows about each command, for code that treats all commands alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "schema/command.h"
#include "schema/namespaces.h"

namespace glreel {

/// A value is stored in place; all other shapes are payloads.
enum class Shape : std::uint8_t { value, array, bytes, text, texts, text_lengths };
enum class Scalar : std::uint8_t { i8, u8, i16, u16, i32, u32, f32, i64, u64, f64 };
enum class Notation : std::uint8_t { number, hexadecimal, boolean, enumerant, bits, by_pname };

constexpr std::size_t size_of(Scalar scalar) {
  if (scalar <= Scalar::u8) return 1;
  if (scalar <= Scalar::u16) return 2;
  return scalar <= Scalar::f32 ? 4 : 8;
}

struct ParamInfo {
  const char* name;
  Shape shape;
  Scalar scalar;
  Notation notation;
  std::uint16_t enum_group;
  Namespace names;  // of the objects that it names
};

namespace trait {
enum : std::uint16_t {
  supported = 1 << 0,
  replayed = 1 << 1,
  returns = 1 << 2,    // the last parameter is the result
  vertex = 1 << 3,     // adds a vertex between glBegin and glEnd
  attribute = 1 << 4,  // adds one if its first argument is 0
  rectangle = 1 << 5,
  array_draw = 1 << 6,
  other_draw = 1 << 7,  // a draw whose vertices its arguments do not tell
  unlisted = 1 << 8,    // runs at once while a display list is compiled
  side_effects = 1 << 9,
};
}  // namespace trait

struct CommandInfo {
  std::span<const ParamInfo> params;
  std::uint16_t traits;
};

extern const std::array<CommandInfo, command_count> command_infos;

inline const CommandInfo& info_of(Command command) { return command_infos[number(command)]; }
inline bool has_trait(Command command, unsigned traits) { return (info_of(command).traits & traits) != 0; }

/// The layout of a command's arguments, a letter each: w for one word, d for two, p for a payload.
inline std::string signature_of(Command command) {
  std::string signature;
  for (const ParamInfo& param : info_of(command).params) {
    const char value = size_of(param.scalar) == 8 ? 'd' : 'w';
    signature += param.shape == Shape::value ? value : 'p';
  }
  return signature;
}

}  // namespace glreel
