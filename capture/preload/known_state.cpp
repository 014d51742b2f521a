#include "capture/preload/known_state.h"

#include "capture/preload/current.h"
#include "driver/array_state.h"

namespace glreel::capture {
namespace {

template <typename T, typename Ask>
T remembered(std::optional<T>& known, Ask ask) {
  if (known) return *known;
  const T answer = ask();
  // Between glBegin and glEnd a question fails.
  if (!current.is_in_block) known = answer;
  return answer;
}

}  // namespace

GLuint KnownState::bound_buffer(const driver::Features& features, GLenum binding) {
  const auto ask = [&] { return driver::bound_buffer(features, binding); };
  const std::size_t kept = std::ranges::find(kept_bindings, binding) - kept_bindings.begin();
  return kept < buffers_.size() ? remembered(buffers_[kept], ask) : ask();
}

driver::PixelStore KnownState::unpacking(const driver::Features& features) {
  return remembered(unpacking_, [&] { return driver::query_pixel_store(features, driver::Direction::unpack); });
}

ArraySlot KnownState::resolve_slot(const driver::Features& features, ArraySlot slot) {
  const auto ask = [&] { return driver::resolve_slot(features, slot); };
  return slot == ArraySlot::active_texture ? remembered(client_texture_, ask) : ask();
}

}  // namespace glreel::capture
