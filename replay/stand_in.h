// A framebuffer object in the place of a window that is drawn on both front and back, where replay has a pbuffer with
// only one of them. With Mesa's flipped framebuffers it has exactly a window's pixels.
#pragma once

#include "driver/target.h"
#include "replay/name_map.h"

namespace glreel::replay {

/// Its objects belong to the context that is current, and go with that.
class StandIn {
 public:
  StandIn(const driver::Features& features, NameMap& framebuffers, NameMap& renderbuffers, GLenum pbuffer_color);

  /// `side` is GL_FRONT or GL_BACK.
  static GLenum attachment(GLenum side) { return side == GL_FRONT ? GL_COLOR_ATTACHMENT1 : GL_COLOR_ATTACHMENT0; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// Takes the size and format of the window, if it has not got them.
  void fit(driver::Target window);
  void copy_back_to_front() const;

 private:
  GLuint framebuffer_ = 0;
  std::array<GLuint, 3> renderbuffers_{};  // back, front, depth and stencil
  int width_ = 0;
  int height_ = 0;
  bool is_exact_ = false;
  bool is_srgb_ = false;
};

}  // namespace glreel::replay
