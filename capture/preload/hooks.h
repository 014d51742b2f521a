// What the wrappers of particular commands do besides recording them; schema/generator/rules.py says which and when.
// All of these need a current context.
#pragma once

#include "capture/preload/current.h"
#include "driver/buffers.h"
#include "schema/command.h"

namespace glreel::capture {

// Client arrays
inline void forget_client_arrays() { current.context->client_arrays.forget(); }
/// Before a primitive may be opened, for the sake of glArrayElement.
inline bool refresh_client_arrays() { return current.context->client_arrays.any(current.context->features); }
void save_client_arrays(const ArrayDraw& draw);
void save_array_element(GLint element);
/// For draws whose range of vertices only the driver knows.
void refuse_client_arrays(Command command);

// Mapped buffers
void note_mapping(Command command, GLbitfield access);
void save_mapping(driver::BufferRef buffer);
void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length);

// Frames that end without a swap
inline void note_painting() { current.context->has_painted = true; }
void note_draw_buffer(GLenum buffer);
void note_target_change();
void present_front_buffer();

// Window sizes. Asking for one is a round trip to the display server.
void check_size_once();
void check_size_for_viewport(GLsizei width, GLsizei height);

void save_program_resources(GLuint program);

}  // namespace glreel::capture
