// Another arrangement of a chunk's bytes, for vertices that never repeat. Each argument of a short call becomes its
// difference from the last call of that command, and the bytes of equal significance are put together.
#pragma once

#include <span>
#include <vector>

#include "schema/encoding.h"

namespace glreel {

/// How many more words the columns have than the chunk.
inline constexpr std::size_t columns_extra_words = 2;

/// The chunk's words end with whole calls, which start at `first_call`.
void to_columns(std::span<const Word> chunk, std::size_t first_call, std::vector<Word>& columns);
/// Throws Damage unless the columns make exactly the chunk.
void from_columns(std::span<const Word> columns, std::span<Word> chunk);

}  // namespace glreel
