// A framebuffer that can be read, and copies of one.
#pragma once

#include "replay/stage.h"
#include "replay/state_changes.h"

namespace glreel::replay {

/// Of a framebuffer object, the part up to the viewport's far corner.
struct Target {
  GLuint framebuffer = 0;
  GLenum color_buffer = GL_NONE;
  int width = 0;
  int height = 0;
  int depth_bits = 0;
  int samples = 0;
  GLenum color_format = GL_RGBA8;  // of a copy that loses nothing
  GLenum depth_format = GL_NONE;
  bool has_stencil = false;
  bool is_simple = true;  // one layer and at most one colour buffer
};

/// `side` is GL_FRONT or GL_BACK.
Target target_of(const Surface& surface, GLenum side);
inline GLenum side_presented_by(Call frame_end) {
  return frame_end.command() == Command::presentFront ? GL_FRONT : GL_BACK;
}
/// The one that the current context draws on.
Target current_target(const Stage& stage);

/// Forgets the errors so far, and says whether there were any.
bool take_gl_errors();

/// A framebuffer object with what the target held when this was made.
class TargetCopy {
 public:
  TargetCopy(const driver::Features& features, const Target& target, int samples);

  /// For reading resolved samples. Other copies may be upside down.
  [[nodiscard]] const Target& copy() const { return copy_; }
  [[nodiscard]] bool is_filled() const { return is_filled_; }
  /// False if the target may not be as it was.
  [[nodiscard]] bool restore() const;

 private:
  [[nodiscard]] bool blit(const Target& from, const Target& to) const;

  const driver::Features& features_;
  Target original_;
  Target copy_;
  bool is_filled_ = false;
  StateChanges objects_;
};

}  // namespace glreel::replay
