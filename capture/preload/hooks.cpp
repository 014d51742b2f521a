#include "capture/preload/hooks.h"

#include "capture/preload/payloads.h"
#include "capture/preload/window_system.h"
#include "driver/index_range.h"

namespace glreel::capture {
namespace {

bool includes_front(GLenum buffer) {
  return buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_FRONT_AND_BACK || buffer == GL_LEFT;
}

/// Until then no draw has to ask whether it is on. For all contexts, since a display list may switch it.
constinit std::atomic<bool> was_restart_named = false;

void note_restart(GLenum capability) {
  const bool is_restart = capability == GL_PRIMITIVE_RESTART || capability == GL_PRIMITIVE_RESTART_FIXED_INDEX ||
                          capability == GL_PRIMITIVE_RESTART_NV;
  if (is_restart && !was_restart_named) was_restart_named = true;
}

void save_vertices(driver::ElementRange vertices, GLsizei instances, GLuint base_instance) {
  Context& context = *current.context;
  const Slots slots = context.arrays.in_client_memory(context.features);
  if (slots != 0) context.client_arrays.save(context.arrays, slots, vertices, instances, base_instance);
}

}  // namespace

void switch_array(ArraySlot slot, bool is_enabled) {
  Context& context = *current.context;
  if (!context.arrays.watches_any()) return;
  context.arrays.set_enabled(context.known.resolve_slot(context.features, slot), is_enabled);
  context.client_arrays.forget();
}

void switch_client_state(GLenum capability, bool is_enabled) {
  note_restart(capability);
  switch_array(driver::slot_of_capability(capability), is_enabled);
}

void note_capability(GLenum capability) {
  note_restart(capability);
  if (capability == GL_DEBUG_OUTPUT) note_debug_output();
  if (driver::slot_of_capability(capability) != ArraySlot::none) forget_arrays();
}

driver::ElementRange vertices_of(const ArrayDraw& draw) {
  const driver::Features& features = current.context->features;
  if (!draw.indices || !draw.counts) return driver::vertex_range(features, draw, {});
  const KeepErrno keep_errno;
  const driver::IndexState state{
      bound_buffer(GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0,
      was_restart_named ? driver::restart_index(features, draw.index_type) : driver::no_restart};
  for (GLsizei part = 0; !state.is_in_buffer && part < draw.parts; ++part) {
    const std::int64_t size = indices_size(draw.counts[part], draw.index_type);
    if (size > most_unchecked_bytes && !is_readable(draw.indices[part], size)) return {};
  }
  return driver::vertex_range(features, draw, state);
}

void save_client_arrays(const ArrayDraw& draw) {
  if (refresh_client_arrays()) save_vertices(vertices_of(draw), draw.instances, draw.base_instance);
}

void save_client_arrays(const IndirectDraw& draw) {
  if (!refresh_client_arrays()) return;
  const KeepErrno keep_errno;
  driver::visit_indirect(current.context->features, draw, [](const ArrayDraw& part) { save_client_arrays(part); });
}

void save_array_element(GLint element) { save_vertices({element, element}, 1, 0); }

void refuse_client_arrays(Command command) {
  if (refresh_client_arrays()) record_unsupported(name_of(command));
}

void note_color_buffer(GLenum buffer) {
  Context& context = *current.context;
  if (!includes_front(buffer) || context.features.is_es) return;
  if (!std::exchange(context.may_paint_front, true) && context.has_back_buffer) record(Command::useFrontBuffer);
}

void note_color_buffers(GLsizei count, const GLenum* buffers) {
  constexpr GLsizei most_draw_buffers = 32;
  for (GLsizei index = 0; buffers && index < count && count <= most_draw_buffers; ++index)
    note_color_buffer(buffers[index]);
}

void note_target_change() {
  Context& context = *current.context;
  if (!std::exchange(context.has_painted, false) || !context.may_paint_front) return;
  if (driver::bound_framebuffer(context.features, GL_DRAW_FRAMEBUFFER_BINDING) != 0) return;
  // GLES has one colour buffer, which it calls the back buffer even if it is the front.
  context.is_front_unpresented |= context.features.is_es || includes_front(driver::get_integer(GL_DRAW_BUFFER));
}

void present_front_buffer() {
  note_target_change();
  if (std::exchange(current.context->is_front_unpresented, false)) note_front_presented();
}

}  // namespace glreel::capture
