// Buffers for vertices that are drawn once. They take turns, so the driver allocates nothing and seldom waits.
#pragma once

#include <array>

#include "replay/name_map.h"
#include "schema/call.h"

namespace glreel::replay {

/// One that no name in the trace can reach.
GLuint new_own_buffer(NameMap& buffer_names);

/// Its objects belong to the context that is current, and go with that.
class BufferRing {
 public:
  /// Ends the use of the buffer before. Leaves the next bound to GL_ARRAY_BUFFER.
  void fill_next(Bytes bytes, NameMap& buffer_names);
  [[nodiscard]] GLuint buffer() const { return slots_[turn_].buffer; }

 private:
  struct Slot {
    GLuint buffer = 0;
    GLsizeiptr size = 0;
    GLsync is_unused = nullptr;
  };

  std::array<Slot, 3> slots_;
  std::size_t turn_ = 0;
};

}  // namespace glreel::replay
