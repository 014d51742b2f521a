#include "driver/state_changes.h"

#include "driver/features.h"
#include "driver/gl_api.h"

namespace glreel::driver {

StateChanges::~StateChanges() {
  for (; !undos_.empty(); undos_.pop_back()) undos_.back()();
}

void StateChanges::set_enabled(GLenum capability, bool is_enabled) {
  if ((gl::IsEnabled(capability) != 0) == is_enabled) return;
  (is_enabled ? gl::Enable : gl::Disable)(capability);
  on_undo([=] { (is_enabled ? gl::Disable : gl::Enable)(capability); });
}

void StateChanges::set_integer(GLenum pname, GLint value, const std::function<void(GLint)>& set) {
  const GLint before = get_integer(pname);
  if (before == value) return;
  set(value);
  on_undo([=] { set(before); });
}

void StateChanges::set_float(GLenum pname, GLfloat value, const std::function<void(GLfloat)>& set) {
  GLfloat before = value;
  gl::GetFloatv(pname, &before);
  if (before == value) return;
  set(value);
  on_undo([=] { set(before); });
}

void StateChanges::bind_buffer(GLenum target, GLenum binding, GLuint buffer) {
  set_integer(binding, static_cast<GLint>(buffer), [target](GLint name) { gl::BindBuffer(target, name); });
}

void StateChanges::bind_framebuffer(GLenum target, GLuint framebuffer) {
  set_integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING,
              static_cast<GLint>(framebuffer), [target](GLint name) { gl::BindFramebuffer(target, name); });
}

void StateChanges::set_read_buffer(GLenum buffer) {
  set_integer(GL_READ_BUFFER, static_cast<GLint>(buffer), gl::ReadBuffer);
}

}  // namespace glreel::driver
