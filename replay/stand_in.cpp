#include "replay/stand_in.h"

#include "driver/errors.h"

namespace glreel::replay {

StandIn::StandIn(const driver::Features& features, NameMap& framebuffers, NameMap& renderbuffers,
                 GLenum pbuffer_color) {
  gl::GenFramebuffers(1, &framebuffer_);
  gl::GenRenderbuffers(static_cast<GLsizei>(renderbuffers_.size()), renderbuffers_.data());
  framebuffers.reserve(framebuffer_);
  for (const GLuint name : renderbuffers_) renderbuffers.reserve(name);
  driver::StateChanges changes;
  // Mesa's windows can do sRGB whatever their config says.
  GLint encoding = GL_LINEAR;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
  gl::GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, pbuffer_color == GL_FRONT ? GL_FRONT_LEFT : GL_BACK_LEFT,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
  is_srgb_ = encoding == GL_SRGB;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  const driver::ErrorWatch watch(features);
  gl::FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
  is_exact_ = !watch.has_error();
}

void StandIn::fit(driver::Target window) {
  if (width_ == window.width && height_ == window.height) return;
  width_ = window.width;
  height_ = window.height;
  if (is_srgb_) window.color_format = window.color_format == GL_RGB8 ? GL_SRGB8 : GL_SRGB8_ALPHA8;
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  driver::attach_storage(renderbuffers_[0], attachment(GL_BACK), window, window.samples);
  driver::attach_storage(renderbuffers_[1], attachment(GL_FRONT), window, window.samples);
  driver::attach_storage(renderbuffers_[2], GL_DEPTH_STENCIL_ATTACHMENT, window, window.samples);
}

void StandIn::copy_back_to_front() const {
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  changes.set_read_buffer(attachment(GL_BACK));
  const std::array<GLenum, 2> drawn = {static_cast<GLenum>(driver::get_integer(GL_DRAW_BUFFER0)),
                                       static_cast<GLenum>(driver::get_integer(GL_DRAW_BUFFER1))};
  changes.on_undo([drawn] { gl::DrawBuffers(drawn[1] == GL_NONE ? 1 : 2, drawn.data()); });
  gl::DrawBuffer(attachment(GL_FRONT));
  for (const GLenum hindrance : {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB})
    changes.set_enabled(hindrance, false);
  gl::BlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace glreel::replay
