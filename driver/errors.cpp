#include "driver/errors.h"

namespace glreel::driver {
namespace {

void drop_message(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                  const GLchar* /*text*/, const void* /*user*/) {}

}  // namespace

ErrorWatch::ErrorWatch(const Features& features) {
  hold_error(features);
  if (!features.may_have_debug_output || !features.has(Feature::debug_output)) return;
  // Not glDisable(GL_DEBUG_OUTPUT), which an open display list would take. A callback also keeps the log empty.
  const bool has_suffix = features.is_es_before(32);
  const auto get_pointer = has_suffix ? gl::GetPointervKHR : gl::GetPointerv;
  get_pointer(GL_DEBUG_CALLBACK_FUNCTION, &callback_);
  get_pointer(GL_DEBUG_CALLBACK_USER_PARAM, &user_parameter_);
  if (gl::GetError() != GL_NO_ERROR) return;
  set_callback_ = has_suffix ? gl::DebugMessageCallbackKHR : gl::DebugMessageCallback;
  set_callback_(drop_message, nullptr);
}

ErrorWatch::~ErrorWatch() {
  gl::GetError();
  if (set_callback_) set_callback_(reinterpret_cast<GLDEBUGPROC>(callback_), user_parameter_);
}

}  // namespace glreel::driver
