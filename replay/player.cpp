#include "replay/player.h"

namespace glreel::replay {

GLsync Player::sync(GLsync recorded) {
  const auto& syncs = stage_.context().shared->syncs;
  const auto found = syncs.find(recorded);
  return found == syncs.end() ? nullptr : found->second;
}

GLuint64 Player::wait_limit(GLenum recorded_result) {
  constexpr GLuint64 ten_seconds = 10'000'000'000;
  return recorded_result == GL_ALREADY_SIGNALED || recorded_result == GL_CONDITION_SATISFIED ? ten_seconds : 0;
}

GLenum Player::color_buffer(GLenum recorded) {
  const Surface* surface = stage_.binding().draw.get();
  if (!surface || surface->format.double_buffered) return recorded;
  const bool is_front = recorded == GL_FRONT || recorded == GL_FRONT_LEFT;
  const bool is_back = recorded == GL_BACK || recorded == GL_BACK_LEFT;
  if (is_front && surface->recorded.format->double_buffered) {
    stage_.notify("the program uses both its front and its back buffer, and here they are one; replay in a window");
  }
  return is_front || is_back || recorded == GL_FRONT_AND_BACK ? surface->native->only_color_buffer() : recorded;
}

void Player::check_accumulation_buffer() {
  const Surface* surface = stage_.binding().draw.get();
  if (surface && surface->format.accumulation != surface->recorded.format->accumulation) {
    stage_.notify("the program uses an accumulation buffer that this surface lacks; replay in a window");
  }
}

}  // namespace glreel::replay
