#include "inspector/analysis/listed_arrays.h"

#include "driver/buffers.h"
#include "driver/gl_api.h"
#include "schema/limits.h"

namespace glreel::analysis {

ListedArrays::ListedArrays(const driver::Features& features, driver::ElementRange elements) {
  for (unsigned slot = 0; slot < array_slot_count; ++slot) {
    const auto state = driver::query_array(features, static_cast<ArraySlot>(slot));
    if (!state || (state->buffer == 0 && !state->pointer)) continue;
    const auto [offset, size] = driver::bytes_read(*state, elements, 1, 0);
    if (size == 0 || offset + size > static_cast<std::int64_t>(limits::client_array_bytes)) continue;
    const std::byte* start = static_cast<const std::byte*>(state->pointer) + offset;
    Copy& copy = copies_.emplace_back(Copy{*state, offset, {}});
    if (state->buffer == 0) {
      copy.bytes.assign(start, start + size);
      continue;
    }
    driver::StateChanges changes;
    changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, state->buffer);
    copy.bytes = driver::read_buffer(features, GL_ARRAY_BUFFER, reinterpret_cast<std::uintptr_t>(start), size);
    copy.bytes.resize(size);
  }
}

void ListedArrays::bind(const driver::Features& features, driver::StateChanges& changes) const {
  if (features.since(30, 0)) changes.set_integer(GL_VERTEX_ARRAY_BINDING, 0, gl::BindVertexArray);
  gl::PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  changes.on_undo(gl::PopClientAttrib);
  gl::BindBuffer(GL_ARRAY_BUFFER, 0);
  for (unsigned index = 0; index < array_slot_count; ++index) {
    const ArraySlot slot = driver::resolve_slot(features, static_cast<ArraySlot>(index));
    if (slot != ArraySlot::none) driver::disable_array(slot);
  }
  for (const Copy& copy : copies_) {
    driver::ArrayState state = copy.state;
    state.pointer = reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(copy.bytes.data()) - copy.offset);
    driver::set_array(features, state);
  }
}

}  // namespace glreel::analysis
