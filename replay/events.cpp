#include "replay/events.h"

#include <fmt/format.h>

#include "driver/buffers.h"
#include "driver/driver_kind.h"
#include "driver/errors.h"
#include "replay/targets.h"
#include "schema/descriptions.h"
#include "schema/version_string.h"

namespace glreel::replay::events {
namespace {

Bytes as_bytes(const void* data, std::int64_t size) {
  if (size < 0) throw_malformed_call();
  return {static_cast<const std::byte*>(data), static_cast<std::size_t>(size)};
}

constexpr const char* front_is_lost =
    "the recorded driver loses the front buffer each time that it is shown; replay keeps it, as GL promises";

}  // namespace

void create_context(Player& player, GLsizei size, const void* description) {
  player.stage().create_context(unpack_description<fb::ContextT>(as_bytes(description, size)));
}

void create_surface(Player& player, GLsizei size, const void* description) {
  player.stage().create_surface(unpack_description<fb::SurfaceT>(as_bytes(description, size)));
}

void describe_driver(Player& player, std::string_view renderer, std::string_view version) {
  Context& context = player.stage().context();
  context.was_recorded_on_mesa = driver::driver_kind(renderer, version) != driver::DriverKind::other;
  context.recorded_front = driver::front_buffer_of(renderer);
  if (context.recorded_front == driver::FrontBuffer::replaced && player.stage().needs_front())
    player.stage().notify(front_is_lost);
  const std::string_view own_renderer = driver::get_string(GL_RENDERER);
  const std::string_view own_driver = driver_in(driver::get_string(GL_VERSION));
  if (renderer == own_renderer && driver_in(version) == own_driver) return;
  player.stage().notify(fmt::format("the trace was recorded on {:?} of {:?}, and this is {:?} of {:?}", renderer,
                                    driver_in(version), own_renderer, own_driver));
}

void present_front(Player& player, GLuint /*surface*/) { player.stage().present_front(); }

void empty_block(Player& player) {
  const driver::ErrorWatch watch(player.features());
  gl::Begin(GL_POINTS);
  gl::End();
}

void client_arrays(Player& player, GLsizei count, const GLuint* spans, GLsizeiptr size, const void* data) {
  if (count > static_cast<GLsizei>(array_slot_count)) throw_malformed_call();
  for (GLsizei index = 0; index < count; ++index, spans += 4) {
    player.client_memory().write({spans[0], spans[1], spans[2], spans[3]}, as_bytes(data, size));
  }
}

void mapped_write(Player& player, GLenum target, GLuint buffer, GLintptr offset, GLsizeiptr size, const void* data) {
  const auto [memory, access] = driver::query_mapping(player.features(), {target, buffer});
  if ((access & GL_MAP_WRITE_BIT) == 0 || offset < 0 || size > std::ssize(memory) - offset) {
    return player.stage().notify("this driver did not map a buffer as the recorded one did");
  }
  const Bytes written = as_bytes(data, size);
  std::copy_n(written.data(), written.size(), memory.data() + offset);
}

void mapped_read(Player& player, GLenum target, GLuint buffer, GLuint64 digest) {
  if (!player.verifier().is_on()) return;
  player.verifier().check_read_back(
      digest, driver::digest_of(driver::query_mapping(player.features(), {target, buffer}).memory));
}

void frame_checksum(Player& player, GLenum side, GLuint64 digest) {
  if (!player.verifier().is_on()) return;
  Stage& stage = player.stage();
  const auto replayed = driver::digest_of(driver::read_color(player.features(), window_target(stage, side)));
  if (replayed == digest || side != GL_FRONT || stage.context().recorded_front != driver::FrontBuffer::replaced)
    return player.verifier().check_frame(digest, replayed);
  player.verifier().note_incomparable();
  stage.notify(front_is_lost);
}

void unsupported(Player& player, const GLchar* name) {
  player.stage().notify(fmt::format("{:?} could not be recorded, and is left out", name));
}

}  // namespace glreel::replay::events
