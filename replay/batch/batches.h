// The glBegin blocks of a chunk, as arrays and the draws that read them.
#pragma once

#include <array>
#include <vector>

#include "schema/encoding.h"
#include "schema/vertex_arrays.h"

namespace glreel::replay {

/// The conventional attributes go by the numbers of their arrays.
inline constexpr unsigned attribute_count = number(ArraySlot::first_generic);

/// An attribute with all its components. A vector, so that it moves in one instruction.
using AttributeValue = float __attribute__((vector_size(4 * sizeof(float))));

/// How many floats each attribute has in a vertex. They lie in this order.
using VertexFormat = std::array<std::uint8_t, attribute_count>;

/// A set of the things in which a driver's array draws may differ from its blocks.
using Aspects = std::uint32_t;

namespace aspect {
constexpr Aspects mode(GLenum primitive) { return 1U << primitive; }
inline constexpr Aspects byte_colors = mode(GL_POLYGON + 1);
inline constexpr Aspects doubles = byte_colors << 1;
/// A block draws with a value that was set before it, and that its run changes.
inline constexpr Aspects inherited_values = byte_colors << 2;
/// Polygons are drawn as lines or points. This is a matter of the state, not of a run.
inline constexpr Aspects outlines = byte_colors << 3;
inline constexpr Aspects all = (outlines << 1) - 1;
}  // namespace aspect

/// Blocks of one format, with nothing between them but calls that set their attributes.
struct Run {
  const Word* begin = nullptr;  // its first glBegin
  std::uint32_t end_word = 0;   // after its last glEnd, counted in the chunk that holds that
  std::uint32_t calls = 0;
  bool ends_in_next_chunk = false;
  /// False if no call since the chunk's previous run can change the state that decides whether a run may be drawn.
  bool follows_change = true;
  VertexFormat format{};
  Aspects aspects = 0;
  // Positions in the vectors of Batches.
  std::uint32_t first_draw = 0;
  std::uint32_t end_draw = 0;
  std::uint32_t first_last_value = 0;
};

struct Batches {
  std::uint64_t id = 0;  // that no others have
  std::vector<Run> runs;
  /// Each run starts at a multiple of its own vertex size, so arrays always point at the start.
  std::vector<float> vertices;
  // The draws, as glMultiDrawArrays takes them.
  std::vector<GLenum> modes;
  std::vector<GLint> firsts;
  std::vector<GLsizei> counts;
  /// What each run leaves current: a value for each attribute of its format but the position.
  std::vector<std::array<float, 4>> last_values;
};

}  // namespace glreel::replay
