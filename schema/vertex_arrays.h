// Vertex arrays and the draws that read them, in one form for all of GL's variants.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "schema/gl_types.h"

namespace glreel {

/// Traces hold these numbers.
enum class ArraySlot : std::uint8_t {
  vertex,
  normal,
  color,
  secondary_color,
  fog_coordinate,
  color_index,
  edge_flag,
  point_size,
  first_texture,
  first_generic = first_texture + 8,
  none = first_generic + 32,
  active_texture,  // whichever glClientActiveTexture chose
};
inline constexpr unsigned array_slot_count = static_cast<unsigned>(ArraySlot::none);

constexpr unsigned number(ArraySlot slot) { return static_cast<unsigned>(slot); }
constexpr ArraySlot texture_slot(GLuint unit) {
  return unit < 8 ? static_cast<ArraySlot>(number(ArraySlot::first_texture) + unit) : ArraySlot::none;
}
constexpr ArraySlot generic_slot(GLuint index) {
  return index < 32 ? static_cast<ArraySlot>(number(ArraySlot::first_generic) + index) : ArraySlot::none;
}

/// A bit for each slot.
using Slots = std::uint64_t;
inline constexpr Slots all_slots = (Slots{1} << array_slot_count) - 1;

constexpr Slots bit_of(ArraySlot slot) { return slot == ArraySlot::none ? 0 : Slots{1} << number(slot); }

template <typename Visit>
void for_each_slot(Slots slots, Visit visit) {
  for (; slots != 0; slots &= slots - 1) visit(static_cast<ArraySlot>(std::countr_zero(slots)));
}

/// The arrays that glInterleavedArrays sets.
inline constexpr std::array interleaved_slots = {ArraySlot::vertex, ArraySlot::normal, ArraySlot::color,
                                                 ArraySlot::active_texture};

/// One entry in the spans of the event clientArrays.
struct ClientSpan {
  std::uint32_t slot;
  std::uint32_t offset;  // from the array's pointer
  std::uint32_t start;   // in the event's data
  std::uint32_t size;
};

/// The arguments of glDrawArrays, glDrawElements or one of their variants. Each pointer leads to `parts` values.
struct ArrayDraw {
  GLenum mode = GL_POINTS;
  const GLint* firsts = nullptr;  // only if the draw has no indices
  const GLsizei* counts = nullptr;
  GLenum index_type = GL_NONE;
  const void* const* indices = nullptr;
  const GLint* base_vertices = nullptr;
  GLsizei instances = 1;
  GLuint base_instance = 0;
  GLsizei parts = 1;
};

/// The arguments of an indirect draw.
struct IndirectDraw {
  GLenum index_type = GL_NONE;  // if it has indices
  const void* commands = nullptr;
  GLsizei count = 1;
  GLsizei stride = 0;
  GLintptr count_offset = -1;  // in the parameter buffer, if the draw has its count there
};

}  // namespace glreel
