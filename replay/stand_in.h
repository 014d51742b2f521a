// A framebuffer object in the place of a window, where replay's own surface lacks the sRGB encoding, the depth bits,
// the samples or the lasting front buffer that the program used. With Mesa's flipped framebuffers it has exactly a
// window's pixels.
#pragma once

#include "driver/target.h"
#include "replay/name_map.h"

namespace glreel::replay {

/// Its objects belong to the context that is current, and go with that.
class StandIn {
 public:
  StandIn(const driver::Features& features, NameMap& framebuffers, NameMap& renderbuffers, const fb::FormatT& format);

  /// `side` is GL_FRONT or GL_BACK. The only buffer of a window that has one counts as the back.
  static GLenum attachment(GLenum side) { return side == GL_FRONT ? GL_COLOR_ATTACHMENT1 : GL_COLOR_ATTACHMENT0; }
  [[nodiscard]] GLuint framebuffer() const { return target_.framebuffer; }
  [[nodiscard]] const driver::Target& target() const { return target_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// Takes the size of the window, if it has not got it.
  void fit(unsigned width, unsigned height);
  void copy_back_to_front() const;

 private:
  const driver::Features& features_;
  driver::Target target_;
  std::array<GLuint, 3> renderbuffers_{};  // back, front, depth and stencil
  bool is_exact_ = true;
};

}  // namespace glreel::replay
