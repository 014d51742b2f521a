#include "replay/targets.h"

#include "replay/color_buffers.h"

namespace glreel::replay {

driver::Target window_target(const Stage& stage, GLenum side) {
  const Surface* surface = stage.binding().draw.get();
  if (!surface) return {};
  const GLuint framebuffer = stage.context().window_framebuffer();
  // A program may swap a window that has no back buffer.
  if (!surface->recorded.format->double_buffered) side = GL_FRONT;
  const Context& context = stage.context();
  driver::Target target = context.stand_in
                              ? context.stand_in->target()
                              : driver::window_target(context.features, surface->format, surface->recorded.width,
                                                      surface->recorded.height, GL_NONE);
  target.color_buffer = color_buffer_for(stage, framebuffer, side);
  target.is_simple = stage.binding().read == stage.binding().draw;
  return target;
}

driver::Target current_target(const Stage& stage) {
  const driver::Features& features = stage.context().features;
  const GLuint framebuffer = driver::bound_framebuffer(features, GL_DRAW_FRAMEBUFFER_BINDING);
  if (framebuffer != stage.context().window_framebuffer()) return driver::bound_target(features, framebuffer);
  const GLenum buffer = features.is_es ? GL_BACK : driver::get_integer(GL_DRAW_BUFFER);
  const bool is_front = buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == StandIn::attachment(GL_FRONT);
  driver::Target target = window_target(stage, is_front ? GL_FRONT : GL_BACK);
  if (!features.is_es && features.has(Feature::draw_buffers) && driver::get_integer(GL_DRAW_BUFFER1) != GL_NONE)
    target.is_simple = false;
  return target;
}

}  // namespace glreel::replay
