// Changes to the replayed program's GL state that are undone, latest first, when the object goes.
// What already has the wanted value is not touched, which keeps it out of a display list that is being compiled.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "driver/features.h"

namespace glreel::driver {

class StateChanges {
 public:
  StateChanges() = default;
  StateChanges(const StateChanges&) = delete;
  StateChanges& operator=(const StateChanges&) = delete;
  ~StateChanges();

  void on_undo(std::function<void()> undo) { undos_.push_back(std::move(undo)); }
  void set_enabled(GLenum capability, bool is_enabled);
  /// For state that glGet knows as `pname`, and that `set` changes.
  void set_integer(GLenum pname, GLint value, const std::function<void(GLint)>& set);
  void set_float(GLenum pname, GLfloat value, const std::function<void(GLfloat)>& set);
  void bind_buffer(GLenum target, GLenum binding, GLuint buffer);
  /// On the active unit.
  void bind_texture(GLenum target, GLuint texture);
  /// `target` is GL_READ_FRAMEBUFFER or GL_DRAW_FRAMEBUFFER.
  void bind_framebuffer(GLenum target, GLuint framebuffer);
  void set_read_buffer(GLenum buffer);
  /// Of the framebuffer that is bound for drawing.
  void set_only_draw_buffer(const Features& features, GLenum buffer);
  void keep_first_draw_buffer();
  /// Each for all bits or none.
  void set_write_masks(bool color, bool depth, bool stencil);
  /// Also enables the test.
  void set_scissor(std::array<GLint, 4> box);

 private:
  std::vector<std::function<void()>> undos_;
};

}  // namespace glreel::driver
