// Answers of the driver that are kept until a call may have changed them. A question costs as much as a call, and a
// driver with a thread of its own has to stop for it.
#pragma once

#include <array>
#include <optional>

#include "driver/pixel_store.h"
#include "schema/vertex_arrays.h"

namespace glreel::capture {

class KnownState {
 public:
  /// As driver::bound_buffer.
  GLuint bound_buffer(const driver::Features& features, GLenum binding);
  driver::PixelStore unpacking(const driver::Features& features);
  /// As driver::resolve_slot.
  ArraySlot resolve_slot(const driver::Features& features, ArraySlot slot);

  void forget_buffers() { buffers_ = {}; }
  void forget_unpacking() { unpacking_.reset(); }
  void forget_client_texture() { client_texture_.reset(); }

 private:
  static constexpr std::array<GLenum, 3> kept_bindings = {GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                                          GL_PIXEL_UNPACK_BUFFER_BINDING};

  std::array<std::optional<GLuint>, kept_bindings.size()> buffers_;
  std::optional<driver::PixelStore> unpacking_;
  std::optional<ArraySlot> client_texture_;
};

}  // namespace glreel::capture
