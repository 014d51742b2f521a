// Lets glreel see whether its own calls fail, while the program still gets exactly its own errors.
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

/// Errors that arise while it lives never reach the program.
class ErrorWatch {
 public:
  explicit ErrorWatch(const Features& features) { features.held_error = next_error(features); }
  ErrorWatch(const ErrorWatch&) = delete;
  ErrorWatch& operator=(const ErrorWatch&) = delete;
  ~ErrorWatch() { gl::GetError(); }

  [[nodiscard]] bool has_error() const { return has_error_ = has_error_ || gl::GetError() != GL_NO_ERROR; }

 private:
  mutable bool has_error_ = false;
};

}  // namespace glreel::driver
