#include "capture/preload/hooks.h"

#include "capture/preload/payloads.h"
#include "capture/preload/window_system.h"

namespace glreel::capture {
namespace {

bool includes_front(GLenum buffer) {
  return buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_FRONT_AND_BACK || buffer == GL_LEFT;
}

void record_mapped(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> bytes) {
  record(Command::mappedWrite, buffer.target, buffer.name, offset, static_cast<GLsizeiptr>(bytes.size()),
         save::bytes(bytes.data(), bytes.size()));
}

}  // namespace

void save_client_arrays(const ArrayDraw& draw) {
  if (!refresh_client_arrays()) return;
  const KeepErrno keep_errno;
  current.context->client_arrays.save(driver::vertex_range(current.context->features, draw), draw.instances,
                                      draw.base_instance);
}

void save_array_element(GLint element) {
  if (refresh_client_arrays()) current.context->client_arrays.save({element, element}, 1, 0);
}

void refuse_client_arrays(Command command) {
  if (refresh_client_arrays()) record_unsupported(command);
}

void note_mapping(Command command, GLbitfield access) {
  constexpr GLbitfield watched = GL_MAP_PERSISTENT_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
  // No call announces the writes to such a mapping.
  if ((access & watched) == (GL_MAP_PERSISTENT_BIT | GL_MAP_WRITE_BIT)) record_unsupported(command);
}

void save_mapping(driver::BufferRef buffer) {
  const auto [memory, access] = driver::query_mapping(current.context->features, buffer);
  if ((access & (GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT)) == GL_MAP_WRITE_BIT) record_mapped(buffer, 0, memory);
}

void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length) {
  const auto [memory, access] = driver::query_mapping(current.context->features, buffer);
  if ((access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0 || offset < 0 || length <= 0 || length > std::ssize(memory) - offset)
    return;
  record_mapped(buffer, offset, memory.subspan(offset, length));
}

void note_draw_buffer(GLenum buffer) { current.context->may_paint_front |= includes_front(buffer); }

void note_target_change() {
  Context& context = *current.context;
  if (!std::exchange(context.has_painted, false) || !context.may_paint_front) return;
  if (context.features.since(30, 20) && driver::get_integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0) return;
  // GLES has one colour buffer, which it calls the back buffer even if it is the front.
  context.is_front_unpresented |= context.features.is_es || includes_front(driver::get_integer(GL_DRAW_BUFFER));
}

void present_front_buffer() {
  note_target_change();
  if (std::exchange(current.context->is_front_unpresented, false)) note_front_presented();
}

}  // namespace glreel::capture
