#include "samples/gallery/target.h"

#include <vector>

namespace gallery {
namespace {

GLuint make_texture(int width, int height, GLenum format, GLenum components, const vec4* texels = nullptr) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width, height, 0, components, GL_FLOAT, texels);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  }
  glBindTexture(GL_TEXTURE_2D, 0);
  return texture;
}

GLuint make_lattice() {
  constexpr int side = 25;
  std::vector<vec4> texels;
  for (int texel = 0; texel < side * side; ++texel) {
    const bool is_bar = texel % side % 4 == 0 || texel / side % 4 == 0;
    texels.push_back(is_bar ? vec4(1) : vec4(0.6F, 0.6F, 0.6F, 0));
  }
  return make_texture(side, side, GL_RGBA8, GL_RGBA, texels.data());
}

}  // namespace

Target make_target(int width, int height, GLenum depth_format, GLenum color_format) {
  Target target{width, height};
  glGenFramebuffers(1, &target.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  if (color_format == GL_NONE) {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  } else {
    target.color = make_texture(width, height, color_format, GL_RGBA);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.color, 0);
  }
  if (depth_format != GL_NONE) {
    target.depth = make_texture(width, height, depth_format, GL_DEPTH_COMPONENT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.depth, 0);
  }
  return target;
}

void draw_into(const Target& target) {
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glViewport(0, 0, target.width, target.height);
}

void blit(const Target& from, const Target& to, GLbitfield buffers) {
  draw_into(to);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
  glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, buffers, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, to.framebuffer);
}

GLuint lattice_texture() {
  static const GLuint texture = make_lattice();
  return texture;
}

}  // namespace gallery
