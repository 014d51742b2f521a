// Textures, and framebuffers to draw in.
#pragma once

#include "samples/gallery/gl.h"

namespace gallery {

// A framebuffer and its textures. Framebuffer 0 is the window.
struct Target {
  int width = 0;
  int height = 0;
  GLuint framebuffer = 0;
  GLuint color = 0;
  GLuint depth = 0;
};

// A format of GL_NONE leaves that attachment out.
Target make_target(int width, int height, GLenum depth_format = GL_DEPTH_COMPONENT24, GLenum color_format = GL_RGBA8);
// Binds the target, and fits the viewport to it.
void draw_into(const Target& target);
// Leaves `to` bound.
void blit(const Target& from, const Target& to, GLbitfield buffers = GL_COLOR_BUFFER_BIT);

// Pale bars with darker gaps between them, whose alpha is 0.
GLuint lattice_texture();

}  // namespace gallery
