#include "inspector/analysis/listed_arrays.h"

#include "driver/buffers.h"
#include "driver/gl_api.h"
#include "replay/guard/array_sources.h"
#include "replay/guard/draw_guard.h"
#include "schema/limits.h"

namespace glreel::analysis {

namespace {

/// A list is compiled, and glArrayElement is run, as if no array had a divisor.
driver::ByteRange bytes_needed(driver::ArrayState array, driver::ElementRange elements, GLsizei instances,
                               GLuint base_instance) {
  if (array.divisor > 0 && !elements.empty()) {
    elements.include(base_instance);
    elements.include(std::int64_t{base_instance} + std::max(instances - 1, 0) / array.divisor);
  }
  array.divisor = 0;
  return driver::bytes_read(array, elements, instances, base_instance);
}

}  // namespace

ListedArrays::ListedArrays(replay::Player& player, driver::ElementRange elements, GLsizei instances,
                           GLuint base_instance)
    : elements_(elements) {
  const driver::Features& features = player.features();
  for (const driver::ArrayState& state : player.arrays().enabled_arrays()) {
    const auto [offset, size] = bytes_needed(state, elements, instances, base_instance);
    if (size == 0 || offset + size > static_cast<std::int64_t>(limits::client_array_bytes)) continue;
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(state.pointer) + offset;
    Copy& copy = copies_.emplace_back(Copy{state, offset, {}});
    if (state.buffer == 0) {
      copy.bytes.assign(reinterpret_cast<const std::byte*>(start), reinterpret_cast<const std::byte*>(start + size));
      continue;
    }
    copy.bytes = driver::read_named_buffer(features, state.buffer, start, size);
    copy.bytes.resize(size);
  }
}

void ListedArrays::bind(replay::Player& player, driver::StateChanges& changes) const {
  const driver::Features& features = player.features();
  player.draws().borrow(elements_, changes);
  if (!features.is_compatibility()) return bind_buffers(features, changes);
  if (features.has(Feature::vertex_array_objects)) changes.set_integer(GL_VERTEX_ARRAY_BINDING, 0, gl::BindVertexArray);
  gl::PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  changes.on_undo(gl::PopClientAttrib);
  gl::BindBuffer(GL_ARRAY_BUFFER, 0);
  for (unsigned index = 0; index < array_slot_count; ++index) {
    const ArraySlot slot = driver::resolve_slot(features, static_cast<ArraySlot>(index));
    if (slot != ArraySlot::none) driver::disable_array(slot);
  }
  for (const Copy& copy : copies_) driver::set_array(features, *find(copy.state.slot));
}

void ListedArrays::bind_buffers(const driver::Features& features, driver::StateChanges& changes) const {
  GLuint vertex_array = 0;
  gl::GenVertexArrays(1, &vertex_array);
  changes.on_undo([vertex_array] { gl::DeleteVertexArrays(1, &vertex_array); });
  changes.set_integer(GL_VERTEX_ARRAY_BINDING, static_cast<GLint>(vertex_array), gl::BindVertexArray);
  for (const Copy& copy : copies_) {
    GLuint buffer = 0;
    gl::GenBuffers(1, &buffer);
    changes.on_undo([buffer] { gl::DeleteBuffers(1, &buffer); });
    changes.bind_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, buffer);
    gl::BufferData(GL_ARRAY_BUFFER, copy.offset + std::ssize(copy.bytes), nullptr, GL_STREAM_DRAW);
    gl::BufferSubData(GL_ARRAY_BUFFER, copy.offset, std::ssize(copy.bytes), copy.bytes.data());
    driver::ArrayState state = copy.state;
    state.pointer = nullptr;
    driver::set_array(features, state);
  }
}

std::optional<driver::ArrayState> ListedArrays::find(ArraySlot slot) const {
  const auto copy = std::ranges::find_if(copies_, [slot](const Copy& each) { return each.state.slot == slot; });
  if (copy == copies_.end()) return std::nullopt;
  driver::ArrayState state = copy->state;
  state.buffer = 0;
  state.pointer = reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(copy->bytes.data()) - copy->offset);
  return state;
}

}  // namespace glreel::analysis
