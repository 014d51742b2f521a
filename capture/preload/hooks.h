// What the wrappers of particular commands do besides recording them; schema/generator/rules.py says which and when.
// All of these need a current context.
#pragma once

#include "capture/preload/current.h"
#include "schema/command.h"

namespace glreel::capture {

// State that is remembered
inline void forget_arrays() {
  current.context->arrays.forget();
  current.context->client_arrays.forget();
}
inline void forget_buffer_bindings() { current.context->known.forget_buffers(); }
inline void forget_unpacking() { current.context->known.forget_unpacking(); }
inline void forget_client_texture() { current.context->known.forget_client_texture(); }
void switch_array(ArraySlot slot, bool is_enabled);
void switch_client_state(GLenum capability, bool is_enabled);
inline void note_debug_output() { current.context->features.may_have_debug_output = true; }
/// For glEnable and glDisable, which on some drivers switch arrays too.
void note_capability(GLenum capability);

// Client arrays
/// Before a draw, or before a primitive may be opened for glArrayElement. Says whether there are client arrays.
inline bool refresh_client_arrays() {
  Context& context = *current.context;
  if (!context.arrays.watches_any()) return false;
  context.client_arrays.start_draw();
  return context.arrays.in_client_memory(context.features) != 0;
}
/// Empty if the draw has none, or its indices cannot be read.
driver::ElementRange vertices_of(const ArrayDraw& draw);
void save_client_arrays(const ArrayDraw& draw);
void save_client_arrays(const IndirectDraw& draw);
void save_array_element(GLint element);
/// For draws whose range of vertices only the driver knows.
void refuse_client_arrays(Command command);

// The window
inline void note_painting() {
  current.context->has_painted = true;
  if (!current.context->is_window_checked) [[unlikely]]
    check_window();
}
/// For a call that may use the back buffer while a framebuffer object is bound, or without painting.
inline void note_window_use() {
  if (current.context->awaits_age && !current.is_in_block) check_age();
}
inline void note_framebuffer_binding() { current.context->is_window_checked &= !current.context->awaits_age; }

// Frames that end without a swap
void note_color_buffer(GLenum buffer);
void note_color_buffers(GLsizei count, const GLenum* buffers);
void note_target_change();
void present_front_buffer();

void save_program_resources(GLuint program);

}  // namespace glreel::capture
