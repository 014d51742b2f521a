#include "replay/color_buffers.h"

#include "driver/gl_api.h"

namespace glreel::replay {
namespace {

bool is_both(GLenum buffer) { return buffer == GL_FRONT_AND_BACK || buffer == GL_LEFT; }

GLuint bound(const Stage& stage, GLenum binding) {
  return driver::bound_framebuffer(stage.context().features, binding);
}

}  // namespace

GLenum color_buffer_for(const Stage& stage, GLuint framebuffer, GLenum recorded) {
  const Surface* surface = stage.binding().draw.get();
  const Context& context = stage.context();
  if (!surface || framebuffer != context.window_framebuffer()) return recorded;
  if (!context.stand_in && (surface->format.double_buffered || context.features.is_es)) return recorded;
  const bool is_front = recorded == GL_FRONT || recorded == GL_FRONT_LEFT || is_both(recorded);
  const bool is_back = recorded == GL_BACK || recorded == GL_BACK_LEFT;
  if (context.stand_in) {
    // An attachment is an error for a window, as the back buffer is for the stand-in.
    if (recorded >= GL_COLOR_ATTACHMENT0 && recorded <= GL_COLOR_ATTACHMENT31) return GL_BACK_LEFT;
    const bool has_two_sides = surface->recorded.format->double_buffered && !context.features.is_es;
    return is_front || is_back ? StandIn::attachment(is_front && has_two_sides ? GL_FRONT : GL_BACK) : recorded;
  }
  return is_front || (is_back && surface->recorded.format->double_buffered) ? surface->native->only_color_buffer()
                                                                            : recorded;
}

GLenum read_buffer_for(const Stage& stage, GLenum recorded) {
  return color_buffer_for(stage, bound(stage, GL_READ_FRAMEBUFFER_BINDING), recorded);
}

void set_draw_buffer(const Stage& stage, GLenum recorded) {
  const GLenum buffer = color_buffer_for(stage, bound(stage, GL_DRAW_FRAMEBUFFER_BINDING), recorded);
  if (!is_both(recorded) || buffer != StandIn::attachment(GL_FRONT)) return gl::DrawBuffer(buffer);
  gl::DrawBuffers(2, std::array{StandIn::attachment(GL_BACK), buffer}.data());
}

bool draws_on_both_sides(const Stage& stage) {
  return is_stand_in_at(stage, GL_DRAW_FRAMEBUFFER) && driver::get_integer(GL_DRAW_BUFFER1) != GL_NONE;
}

bool is_stand_in_at(const Stage& stage, GLenum target) {
  const GLenum binding = target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING;
  return stage.context().stand_in && bound(stage, binding) == stage.context().window_framebuffer();
}

GLenum attachment_for(const Stage& stage, GLenum target, GLenum recorded) {
  if (!is_stand_in_at(stage, target)) return recorded;
  if (recorded == GL_DEPTH || recorded == GL_STENCIL)
    return recorded == GL_DEPTH ? GL_DEPTH_ATTACHMENT : GL_STENCIL_ATTACHMENT;
  return color_buffer_for(stage, stage.context().window_framebuffer(), recorded);
}

std::vector<GLenum> draw_buffers_for(const Stage& stage, GLsizei count, const GLenum* recorded) {
  return draw_buffers_for(stage, bound(stage, GL_DRAW_FRAMEBUFFER_BINDING), count, recorded);
}

std::vector<GLenum> draw_buffers_for(const Stage& stage, GLuint framebuffer, GLsizei count, const GLenum* recorded) {
  std::vector<GLenum> buffers(recorded, recorded + std::max(count, 0));
  for (GLenum& buffer : buffers) {
    // This command refuses the names that may mean several buffers.
    if (buffer == GL_FRONT || is_both(buffer) || (buffer == GL_BACK && count > 1)) continue;
    buffer = color_buffer_for(stage, framebuffer, buffer);
    if (buffer == GL_FRONT) buffer = GL_FRONT_LEFT;
  }
  return buffers;
}

}  // namespace glreel::replay
