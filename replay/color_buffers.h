// From the names of a window's colour buffers to those of whatever replay has in its place.
#pragma once

#include "replay/stage.h"

namespace glreel::replay {

/// `framebuffer` is the driver's name. For a framebuffer object of the program's nothing changes.
GLenum color_buffer_for(const Stage& stage, GLuint framebuffer, GLenum recorded);
GLenum read_buffer_for(const Stage& stage, GLenum recorded);
void set_draw_buffer(const Stage& stage, GLenum recorded);
std::vector<GLenum> draw_buffers_for(const Stage& stage, GLsizei count, const GLenum* recorded);
std::vector<GLenum> draw_buffers_for(const Stage& stage, GLuint framebuffer, GLsizei count, const GLenum* recorded);
/// Whether GL_FRONT_AND_BACK, which is one draw buffer to the program, is two here.
bool draws_on_both_sides(const Stage& stage);
bool is_stand_in_at(const Stage& stage, GLenum target);
/// For a question about what is attached to the framebuffer at `target`.
GLenum attachment_for(const Stage& stage, GLenum target, GLenum recorded);

}  // namespace glreel::replay
