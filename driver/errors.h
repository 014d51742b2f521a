// Lets glreel see whether its own calls fail, while the program still gets exactly its own errors and debug messages.
#pragma once

#include <utility>

#include "driver/features.h"
#include "driver/gl_api.h"

namespace glreel::driver {

/// What the program's glGetError returns.
inline GLenum next_error(const Features& features) {
  const GLenum fresh = gl::GetError();
  return features.held_error != GL_NO_ERROR ? std::exchange(features.held_error, GL_NO_ERROR) : fresh;
}

/// Takes the driver's error, if there is one, and says whether there was. The program still gets its first.
inline bool hold_error(const Features& features) {
  const GLenum fresh = gl::GetError();
  if (features.held_error == GL_NO_ERROR) features.held_error = fresh;
  return fresh != GL_NO_ERROR;
}

/// Errors and debug messages that arise while it lives never reach the program.
class ErrorWatch {
 public:
  explicit ErrorWatch(const Features& features);
  ErrorWatch(const ErrorWatch&) = delete;
  ErrorWatch& operator=(const ErrorWatch&) = delete;
  ~ErrorWatch();

  [[nodiscard]] bool has_error() const { return has_error_ = has_error_ || gl::GetError() != GL_NO_ERROR; }

 private:
  mutable bool has_error_ = false;
  decltype(&gl::DebugMessageCallback) set_callback_ = nullptr;  // if the program's has to be put back
  void* callback_ = nullptr;
  void* user_parameter_ = nullptr;
};

}  // namespace glreel::driver
