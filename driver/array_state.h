// The vertex arrays as the driver has them. Asking it stays right across failed calls, glPopClientAttrib and vertex
// array objects, each of which a copy of the state would have to imitate.
#pragma once

#include <optional>

#include "driver/features.h"
#include "schema/vertex_arrays.h"

namespace glreel::driver {

struct ArrayState {
  ArraySlot slot = ArraySlot::none;
  GLint components = 1;
  GLenum type = GL_UNSIGNED_BYTE;
  GLsizei stride = 0;
  bool is_normalized = false;
  bool is_integer = false;
  bool is_double = false;  // set by glVertexAttribLPointer
  GLuint divisor = 0;
  GLuint buffer = 0;
  const void* pointer = nullptr;

  [[nodiscard]] int element_size() const;
  /// Bytes from one element to the next.
  [[nodiscard]] int step() const { return stride > 0 ? stride : element_size(); }
};

/// The array that glEnableClientState means, not yet resolved; ArraySlot::none for anything else.
ArraySlot slot_of_capability(GLenum capability);
/// Replaces ArraySlot::active_texture, and gives ArraySlot::none for an array that the context does not have.
ArraySlot resolve_slot(const Features& features, ArraySlot slot);
/// Nothing if the array is disabled.
std::optional<ArrayState> query_array(const Features& features, ArraySlot slot);
/// Points the array into the buffer that is bound, or at client memory, and enables it.
void set_array(const Features& features, const ArrayState& array);
void disable_array(ArraySlot slot);

}  // namespace glreel::driver
