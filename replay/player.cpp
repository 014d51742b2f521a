#include "replay/player.h"

#include "schema/trace.h"

namespace glreel::replay {

Player::Player(Platform& platform, Notify notify, const fb::IndexT& index)
    : stage_(platform, std::move(notify), uses(index, Command::useFrontBuffer)), binaries_(uses(index, Command::keepProgram)) {}

GLsync Player::sync(GLsync recorded) {
  const auto& syncs = stage_.context().shared->syncs;
  const auto found = syncs.find(recorded);
  return found == syncs.end() ? nullptr : found->second;
}

GLuint64 Player::wait_limit(GLenum recorded_result) {
  return recorded_result == GL_ALREADY_SIGNALED || recorded_result == GL_CONDITION_SATISFIED ? longest_wait : 0;
}

bool Player::says_signaled(const Payload& recorded_status) {
  constexpr GLint signaled = GL_SIGNALED;
  return std::ranges::equal(recorded_status.bytes, std::as_bytes(std::span(&signaled, 1)));
}

}  // namespace glreel::replay
