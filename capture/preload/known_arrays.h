// The vertex arrays that the recorder has to look at. The driver is asked about one unless the calls since its last
// answer cannot have failed: those that only switch the array, or move it within client memory.
#pragma once

#include "driver/array_state.h"

namespace glreel::capture {

/// The arguments of a gl*Pointer call. By default they match no array.
struct ArrayLayout {
  GLenum type = GL_NONE;
  GLsizei stride = 0;
  std::optional<GLint> components;  // unless the command fixes them
};

/// Slots are resolved ones, or ArraySlot::none.
class KnownArrays {
 public:
  void point_at_client_memory(ArraySlot slot, const ArrayLayout& layout, const void* pointer);
  /// Several attributes may share the binding that this changes.
  void point_into_buffer() { laid_out_ = 0; }
  void set_enabled(ArraySlot slot, bool is_enabled);
  /// Anything may be about to change.
  void forget() { switched_ = laid_out_ = 0; }
  /// Otherwise only the slots that have been pointed at client memory are looked at.
  void watch_all() { watched_ = all_slots; }
  [[nodiscard]] bool watches_any() const { return watched_ != 0; }

  /// The enabled ones. These may ask the driver, which is illegal between glBegin and glEnd.
  Slots in_client_memory(const driver::Features& features) { return enabled(features) & in_client_memory_; }
  Slots in_buffers(const driver::Features& features) { return enabled(features) & ~in_client_memory_; }
  /// Of a slot that one of those has just named.
  const driver::ArrayState& operator[](ArraySlot slot) const { return states_[number(slot)]; }

 private:
  Slots enabled(const driver::Features& features) {
    if (const Slots unknown = watched_ & (~switched_ | (enabled_ & ~laid_out_))) ask_driver(features, unknown);
    return enabled_;
  }
  void ask_driver(const driver::Features& features, Slots slots);

  Slots watched_ = 0;
  Slots switched_ = 0;  // whose bit in enabled_ is known
  Slots laid_out_ = 0;  // whose state and bit in in_client_memory_ are known
  Slots enabled_ = 0;
  Slots in_client_memory_ = 0;
  std::array<driver::ArrayState, array_slot_count> states_;
};

}  // namespace glreel::capture
