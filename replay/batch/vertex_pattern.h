// Most blocks give every vertex with the same calls. Then the vertices that follow need no decoding, only copying.
#pragma once

#include "replay/batch/attribute_calls.h"

namespace glreel::replay {

using AttributeValues = std::array<AttributeValue, attribute_count>;

struct Repeats {
  unsigned vertices = 0;
  unsigned calls = 0;
};

/// `model` are the calls of one vertex, from the vertex before. Writes the vertices of the calls between its end and
/// `end` as long as they are like it, but for the last: to decode that one brings `current` up to date. Calls that
/// need converting give none. `out` may be overwritten beyond them.
Repeats copy_repeats(std::span<const Word> model, const Word* end, const VertexFormat& format,
                     const AttributeValues& current, std::span<float> out);

}  // namespace glreel::replay
