// The hooks that save what the program writes into mapped buffers, before GL may look at it.
#pragma once

#include "capture/preload/current.h"

namespace glreel::capture {

inline ReadableMappings& readable_mappings() { return current.context->mappings->readable; }

/// These two follow the driver's answer to a question about a buffer.
template <typename T>
void correct_buffer_parameter(driver::BufferRef buffer, GLenum pname, T* value) {
  if (value) *value = static_cast<T>(readable_mappings().correct(current.context->features, buffer, pname, *value));
}
inline void correct_buffer_pointer(driver::BufferRef buffer, void** pointer) {
  if (!pointer || !*pointer) return;
  if (void* shown = readable_mappings().query(current.context->features, buffer).memory.data()) *pointer = shown;
}

void note_mapping(driver::BufferRef buffer, GLintptr offset);
/// At an unmap, and at an explicit flush.
void save_mapping(driver::BufferRef buffer);
void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length);
void forget_mappings(GLsizei count, const GLuint* buffers);
/// The buffer's contents may become undefined.
void forget_contents(driver::BufferRef buffer);

void note_indexed_buffers(GLenum target, GLuint first, GLsizei count, const GLuint* buffers);
inline void expose_buffer(GLuint buffer) { current.context->mappings->persistent.expose(buffer); }

/// Each of the following has to be called only if this is true.
inline bool has_persistent_mappings() { return __builtin_expect(current.context->mappings->persistent.any(), 0) != 0; }
/// For a call that may use any buffer, or that publishes them all.
inline void save_all_mapped() { current.context->mappings->persistent.save_all(); }
void save_mapped_range(driver::BufferRef buffer, GLintptr offset, GLsizeiptr size);
/// For painting that takes nothing from vertex arrays.
void save_mapped_for_shaders();
/// For a block, in which any element of the arrays may be named.
void save_mapped_for_block();
void save_mapped_for_draw(const ArrayDraw& draw);

}  // namespace glreel::capture
