// What the wrappers of particular commands do besides recording them; schema/generator/rules.py says which and when.
// All of these need a current context.
#pragma once

#include "capture/preload/current.h"
#include "driver/buffers.h"
#include "schema/command.h"

namespace glreel::capture {

// Client arrays
inline void forget_client_arrays() { current.context->client_arrays.forget(); }
/// Before a draw, or before a primitive may be opened for glArrayElement. Says whether there are client arrays.
inline bool refresh_client_arrays() {
  ClientArrays& arrays = current.context->client_arrays;
  if (!arrays.any(current.context->features)) return false;
  arrays.start_draw();
  return true;
}
void save_client_arrays(const ArrayDraw& draw);
void save_client_arrays(const IndirectDraw& draw);
void save_array_element(GLint element);
/// For draws whose range of vertices only the driver knows.
void refuse_client_arrays(Command command);

// Mapped buffers
void note_mapping(driver::BufferRef buffer);
inline void save_persistent_mappings() {
  if (current.context->persistent_mappings->any()) [[unlikely]]
    current.context->persistent_mappings->save();
}
void forget_mappings(GLsizei count, const GLuint* buffers);
/// At an unmap, and at an explicit flush.
void save_mapping(driver::BufferRef buffer);
void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length);

/// Mesa takes up a window's new size when it first draws after presenting, and keeps it for the whole frame.
inline void note_painting() {
  current.context->has_painted = true;
  if (!current.context->is_size_checked) [[unlikely]]
    check_size();
}

// Frames that end without a swap
void note_color_buffer(GLenum buffer);
void note_color_buffers(GLsizei count, const GLenum* buffers);
void note_target_change();
void present_front_buffer();

void save_program_resources(GLuint program);

}  // namespace glreel::capture
