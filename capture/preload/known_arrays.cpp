#include "capture/preload/known_arrays.h"

#include "capture/preload/current.h"
#include "schema/sizes.h"

namespace glreel::capture {
namespace {

void set(Slots& slots, Slots bit, bool value) { slots = value ? slots | bit : slots & ~bit; }

/// GL_BGRA stands for a count of components, but only under conditions.
bool is_accepted_before(const ArrayLayout& layout, const driver::ArrayState& array) {
  return layout.type == array.type && layout.stride == array.stride && array.components <= 4 &&
         layout.components.value_or(array.components) == array.components && !array.is_integer && !array.is_double;
}

}  // namespace

void KnownArrays::point_at_client_memory(ArraySlot slot, const ArrayLayout& layout, const void* pointer) {
  const Slots bit = bit_of(slot);
  watched_ |= bit;
  if ((bit & laid_out_ & in_client_memory_) != 0 && !current.is_in_block && is_accepted_before(layout, (*this)[slot])) {
    states_[number(slot)].pointer = pointer;
  } else {
    laid_out_ &= ~bit;
  }
}

void KnownArrays::set_enabled(ArraySlot slot, bool is_enabled) {
  const Slots bit = bit_of(slot) & watched_;
  // An array that is in client memory is one that may be switched.
  set(switched_, bit, (bit & laid_out_ & in_client_memory_) != 0 && !current.is_in_block);
  set(enabled_, bit, is_enabled);
}

void KnownArrays::ask_driver(const driver::Features& features, Slots slots) {
  const KeepErrno keep_errno;
  for_each_slot(slots, [&](ArraySlot slot) {
    const auto array = driver::query_array(features, slot);
    set(enabled_, bit_of(slot), array.has_value());
    if (!array) return;
    states_[number(slot)] = *array;
    laid_out_ |= bit_of(slot);
    set(in_client_memory_, bit_of(slot),
        array->buffer == 0 && reinterpret_cast<std::uintptr_t>(array->pointer) >= lowest_address);
  });
  switched_ |= slots;
}

}  // namespace glreel::capture
