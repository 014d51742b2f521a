#include "replay/player.h"

#include "driver/gl_api.h"
#include "schema/trace.h"

namespace glreel::replay {

Player::Player(Platform& platform, Notify notify, const fb::IndexT& index, ContextChoice choice)
    : stage_(platform, std::move(notify), index, choice),
      binaries_(uses(index, Command::keepProgram)),
      expects_elements_(uses(index, Command::glArrayElement) || uses(index, Command::glArrayElementEXT)) {}

void Player::leave_out(Call call) {
  verifier_.note_call_left_out();
  stage_.notify(std::string(name_of(call.command())) + " would read outside its data, and is left out");
}

GLsync Player::sync(GLsync recorded) {
  const auto& syncs = stage_.context().shared->syncs;
  const auto found = syncs.find(recorded);
  static std::array<std::byte, 256> no_sync{};
  if (found != syncs.end()) return found->second;
  return recorded ? reinterpret_cast<GLsync>(no_sync.data()) : nullptr;
}

GLuint64 Player::wait_limit(GLenum recorded_result) {
  constexpr GLuint64 longest_wait = 10'000'000'000;
  return recorded_result == GL_ALREADY_SIGNALED || recorded_result == GL_CONDITION_SATISFIED ? longest_wait : 0;
}

void Player::wait_if_signaled(GLsync sync, const Payload& recorded_status) {
  constexpr GLint signaled = GL_SIGNALED;
  if (!std::ranges::equal(recorded_status.bytes, std::as_bytes(std::span(&signaled, 1))) || !gl::IsSync(sync)) return;
  gl::ClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, wait_limit(GL_ALREADY_SIGNALED));
}

}  // namespace glreel::replay
