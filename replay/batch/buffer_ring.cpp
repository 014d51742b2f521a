#include "replay/batch/buffer_ring.h"

#include <utility>

#include "driver/gl_api.h"

namespace glreel::replay {

GLuint new_own_buffer(NameMap& buffer_names) {
  GLuint buffer = 0;
  gl::GenBuffers(1, &buffer);
  buffer_names.reserve(buffer);
  return buffer;
}

void BufferRing::fill_next(Bytes bytes, NameMap& buffer_names) {
  if (buffer() != 0) slots_[turn_].is_unused = gl::FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  turn_ = (turn_ + 1) % slots_.size();
  Slot& slot = slots_[turn_];
  if (GLsync fence = std::exchange(slot.is_unused, nullptr)) {
    constexpr GLuint64 second = 1'000'000'000;
    while (gl::ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED) {
    }
    gl::DeleteSync(fence);
  }
  if (slot.buffer == 0) slot.buffer = new_own_buffer(buffer_names);
  gl::BindBuffer(GL_ARRAY_BUFFER, slot.buffer);
  const GLsizeiptr size = std::ssize(bytes);
  if (size > slot.size) {
    slot.size = size + size / 4;
    gl::BufferData(GL_ARRAY_BUFFER, slot.size, nullptr, GL_STREAM_DRAW);
  }
  void* mapped = gl::MapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
  if (!mapped) throw std::bad_alloc();
  std::memcpy(mapped, bytes.data(), bytes.size());
  gl::UnmapBuffer(GL_ARRAY_BUFFER);
}

}  // namespace glreel::replay
