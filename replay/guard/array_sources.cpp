#include "replay/guard/array_sources.h"

#include "driver/errors.h"
#include "driver/state_changes.h"
#include "replay/batch/buffer_ring.h"
#include "replay/stage.h"

namespace glreel::replay {
namespace {

/// Four doubles, and more than any format of glInterleavedArrays.
constexpr int widest_element = 64;
constexpr std::size_t zero_bytes = 1 << 20;

bool has_binding(const driver::Features& features, ArraySlot slot) {
  return slot >= ArraySlot::first_generic && features.has(Feature::vertex_attrib_binding);
}

GLuint attribute_of(ArraySlot slot) { return number(slot) - number(ArraySlot::first_generic); }

GLuint binding_of(ArraySlot slot) {
  GLint binding = 0;
  gl::GetVertexAttribiv(attribute_of(slot), GL_VERTEX_ATTRIB_BINDING, &binding);
  return binding;
}

/// Whether the array's binding is as glVertexAttribPointer left it.
bool keeps_own_binding(const driver::ArrayState& array) {
  const GLuint binding = binding_of(array.slot);
  GLint stride = 0;
  GLint64 offset = 0;
  gl::GetIntegeri_v(GL_VERTEX_BINDING_STRIDE, binding, &stride);
  gl::GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &offset);
  return binding == attribute_of(array.slot) && stride == array.step() &&
         offset == reinterpret_cast<GLint64>(array.pointer);
}

}  // namespace

std::optional<driver::ArrayState> ArraySources::find(ArraySlot slot) {
  auto array = driver::query_array(context_.features, slot);
  if (!array || (has_source(*array) && (array->buffer == 0 || array->buffer != zeros_))) return array;
  array->buffer = 0;
  array->pointer = nullptr;
  return array;
}

std::vector<driver::ArrayState> ArraySources::enabled_arrays() {
  std::vector<driver::ArrayState> arrays;
  for_each_slot(settle() ? ever_enabled_ : 0, [&](ArraySlot slot) {
    const auto array = driver::query_array(context_.features, slot);
    if (array && has_source(*array)) arrays.push_back(*array);
  });
  return arrays;
}

void ArraySources::note_pointer(ArraySlot slot, Source source, GLsizei stride) {
  note_change();
  if (source == Source::buffer) return;
  if (source == Source::client_memory) widest_step_ = std::max({widest_step_, stride, widest_element});
  if (uses_bindings_ || slot == ArraySlot::none) return forget();
  if (Known* known = source == Source::nothing ? current() : nullptr) doubt(*known, bit_of(slot));
}

void ArraySources::note_enabled(ArraySlot slot) {
  note_change();
  const bool is_texture = slot == ArraySlot::active_texture && context_.features.has_fixed_function;
  slot = driver::resolve_slot(context_.features, slot);
  if (is_texture && slot == ArraySlot::none) {
    is_lost_ = true;
    ever_enabled_ = all_slots;
  }
  ever_enabled_ |= bit_of(slot);
  if (Known* known = current()) doubt(*known, bit_of(slot) & ~known->sourced);
}

void ArraySources::note_enabled(GLuint object, Slots slots) {
  ever_enabled_ |= slots;
  forget(object);
}

void ArraySources::note_object_bound() {
  note_change();
  current_ = nullptr;
}

void ArraySources::note_objects_deleted(GLsizei count, const GLuint* objects) {
  note_object_bound();
  if (!current()) return;
  for (GLsizei index = 0; index < count; ++index) {
    const auto found = objects_.find(objects[index]);
    if (found == objects_.end() || objects[index] == 0 || &found->second == current_) continue;
    unsettled_objects_ -= found->second.unsettled != 0 ? 1 : 0;
    objects_.erase(found);
  }
}

void ArraySources::forget() {
  note_change();
  if (Known* known = current()) doubt(*known, all_slots);
}

void ArraySources::forget(GLuint object) {
  note_change();
  doubt(objects_[object], all_slots);
}

ArraySources& ArraySources::with_bindings() {
  uses_bindings_ = true;
  return *this;
}

ArraySources::Known* ArraySources::current() {
  if (current_) return current_;
  GLint object = -1;
  gl::GetIntegerv(GL_VERTEX_ARRAY_BINDING, &object);
  is_lost_ |= object == -1;
  return object == -1 ? nullptr : current_ = &objects_[object];
}

void ArraySources::doubt(Known& known, Slots slots) {
  known.sourced &= ~slots;
  slots &= ever_enabled_;
  unsettled_objects_ += known.unsettled == 0 && slots != 0 ? 1 : 0;
  known.unsettled |= slots;
}

bool ArraySources::ask_driver() {
  Known unknown;
  Known& known = current() ? *current_ : unknown;
  const Slots asked = is_lost_ ? ever_enabled_ : known.unsettled;
  if (asked == 0) return true;
  if (!driver::answers()) return false;
  bool is_settled = true;
  for_each_slot(asked, [&](ArraySlot slot) {
    const auto array = driver::query_array(context_.features, slot);
    if (!array) return;
    if (has_source(*array) || give_zeros(*array)) {
      known.sourced |= bit_of(slot);
    } else {
      is_settled = false;
    }
  });
  if (is_settled) unsettled_objects_ -= std::exchange(known.unsettled, 0) != 0 ? 1 : 0;
  // The core profile has no default object, and refuses every draw then. The program is owed that error.
  const driver::Features& features = context_.features;
  return is_settled || (!features.has_fixed_function && !features.is_es && &known == &objects_[0]);
}

bool ArraySources::has_source(const driver::ArrayState& array) const {
  if (array.buffer != 0) return true;
  return context_.client_memory.holds(array.pointer) && array.step() <= widest_step_ &&
         (!uses_bindings_ || !has_binding(context_.features, array.slot) || keeps_own_binding(array));
}

bool ArraySources::give_zeros(driver::ArrayState array) {
  const driver::Features& features = context_.features;
  const driver::ErrorWatch watch(features);
  driver::StateChanges changes;
  const bool is_first = zeros_ == 0;
  if (is_first) zeros_ = new_own_buffer(context_.names(Namespace::buffer));
  changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, zeros_);
  if (is_first) gl::BufferData(GL_ARRAY_BUFFER, zero_bytes, std::vector<std::byte>(zero_bytes).data(), GL_STATIC_DRAW);
  // This keeps the attribute's format and its place among the bindings, for when the program gives it a buffer.
  if (has_binding(features, array.slot)) gl::BindVertexBuffer(binding_of(array.slot), zeros_, 0, 0);
  const auto has_buffer = [&] { return driver::query_array(features, array.slot).value_or(array).buffer != 0; };
  if (has_buffer()) return true;
  array.pointer = nullptr;
  array.stride = 0;
  driver::set_array(features, array);
  return has_buffer();
}

}  // namespace glreel::replay
