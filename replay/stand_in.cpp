#include "replay/stand_in.h"

#include <utility>

#include "driver/errors.h"

namespace glreel::replay {

StandIn::StandIn(const driver::Features& features, NameMap& framebuffers, NameMap& renderbuffers,
                 const fb::FormatT& format)
    : features_(features), target_(driver::window_target(features, format, 0, 0, attachment(GL_BACK))) {
  gl::GenFramebuffers(1, &target_.framebuffer);
  gl::GenRenderbuffers(static_cast<GLsizei>(renderbuffers_.size()), renderbuffers_.data());
  framebuffers.reserve(target_.framebuffer);
  for (const GLuint name : renderbuffers_) renderbuffers.reserve(name);
  // GLES has neither GL_SRGB8 nor 32 bits of depth for a renderbuffer.
  if (format.srgb && !features.is_es)
    target_.color_format = target_.color_format == GL_RGB8 ? GL_SRGB8 : GL_SRGB8_ALPHA8;
  if (features.is_es && target_.depth_format == GL_DEPTH_COMPONENT32) {
    target_.depth_format = GL_DEPTH_COMPONENT24;
    target_.depth_bits = 24;
    is_exact_ = false;
  }
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, target_.framebuffer);
  const driver::ErrorWatch watch(features);
  gl::FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
  is_exact_ &= !watch.has_error();
}

void StandIn::fit(unsigned width, unsigned height) {
  if (std::cmp_equal(width, target_.width) && std::cmp_equal(height, target_.height)) return;
  target_ = target_.part(0, 0, static_cast<int>(width), static_cast<int>(height));
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, target_.framebuffer);
  driver::attach_storage(renderbuffers_[0], attachment(GL_BACK), target_, target_.samples);
  if (!features_.is_es) driver::attach_storage(renderbuffers_[1], attachment(GL_FRONT), target_, target_.samples);
  driver::attach_storage(renderbuffers_[2], GL_DEPTH_STENCIL_ATTACHMENT, target_, target_.samples);
}

void StandIn::copy_back_to_front() const {
  driver::Target front = target_;
  front.color_buffer = attachment(GL_FRONT);
  if (!features_.is_es) driver::copy_color(features_, target_, front);
}

}  // namespace glreel::replay
