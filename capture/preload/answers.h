// The few commands whose answer has to differ from the driver's for the trace to be whole.
#pragma once

#include <span>
#include <string_view>

#include "capture/preload/current.h"

namespace glreel::capture {

/// Sorted. Programs do not see these, because some of their commands cannot be recorded.
extern const std::span<const std::string_view> hidden_extensions;

/// An error that the recorder has fetched is still the program's.
GLenum answer_error();

/// These stand before and after a call that writes to the program's memory. The second says whether it has succeeded.
void expect_answer();
bool was_answered();

/// What a new buffer is filled from when the program gives it nothing: null, or zeros if the driver would otherwise
/// show pieces of the program's heap in a mapping.
const void* blank_contents(GLsizeiptr size);

const GLubyte* answer_string(GLenum name);
const GLubyte* answer_string(GLenum name, GLuint index);
GLint count_shown_extensions();

template <typename T>
void answer_number(void (*ask_driver)(GLenum, T*), GLenum pname, T* value) {
  ask_driver(pname, value);
  if (pname == GL_NUM_EXTENSIONS && value && current.context->features.has(Feature::indexed_strings))
    *value = count_shown_extensions();
}

/// A binary works on one driver only, so replay links its sources instead. That needs them in the trace: a binary from
/// an earlier run is made to fail, as any may, and the program compiles.
void note_program_binary(GLuint program, const void* binary, GLsizei room);
void answer_program_binary(void (*load)(GLuint, GLenum, const void*, GLsizei), GLuint program, GLenum format,
                           const void* binary, GLsizei length);

}  // namespace glreel::capture
