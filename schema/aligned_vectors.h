// The FlatBuffers verifier checks a vector's place only to the word, and its elements may need more.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include "schema/error.h"

namespace glreel {

/// For vectors of 64-bit numbers, and of structs that have one. Null is absent, and passes.
template <typename Element>
void check_alignment(const flatbuffers::Vector<Element>* vector) {
  if (vector && vector->size() > 0 && reinterpret_cast<std::uintptr_t>(vector->Data()) % alignof(std::uint64_t) != 0)
    throw Damage("a record is malformed");
}

}  // namespace glreel
