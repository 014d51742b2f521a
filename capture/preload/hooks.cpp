#include "capture/preload/hooks.h"

#include "capture/preload/payloads.h"
#include "capture/preload/window_system.h"

namespace glreel::capture {
namespace {

bool includes_front(GLenum buffer) {
  return buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_FRONT_AND_BACK || buffer == GL_LEFT;
}

}  // namespace

void save_client_arrays(const ArrayDraw& draw) {
  if (!refresh_client_arrays()) return;
  const KeepErrno keep_errno;
  for (GLsizei part = 0; draw.indices && draw.counts && part < draw.parts; ++part) {
    const std::int64_t size = indices_size(draw.counts[part], draw.index_type);
    if (size <= most_unchecked_bytes || save::is_offset(draw.indices[part], GL_ELEMENT_ARRAY_BUFFER_BINDING)) continue;
    if (!is_readable(draw.indices[part], size)) return;
  }
  current.context->client_arrays.save(driver::vertex_range(current.context->features, draw), draw.instances,
                                      draw.base_instance);
}

void save_client_arrays(const IndirectDraw& draw) {
  if (!refresh_client_arrays()) return;
  const KeepErrno keep_errno;
  driver::visit_indirect(current.context->features, draw, [](const ArrayDraw& part) { save_client_arrays(part); });
}

void save_array_element(GLint element) {
  ClientArrays& arrays = current.context->client_arrays;
  if (arrays.any(current.context->features)) arrays.save({element, element}, 1, 0);
}

void refuse_client_arrays(Command command) {
  if (refresh_client_arrays()) record_unsupported(command);
}

void note_mapping(driver::BufferRef buffer) {
  const auto [memory, access] = driver::query_mapping(current.context->features, buffer);
  const bool is_persistent = (access & GL_MAP_PERSISTENT_BIT) != 0;
  const bool is_announced = (access & (GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_COHERENT_BIT)) == GL_MAP_FLUSH_EXPLICIT_BIT;
  if ((access & GL_MAP_WRITE_BIT) != 0) {
    if (is_persistent && !is_announced) current.context->persistent_mappings->add(driver::name_of(buffer), memory);
  } else if (!is_persistent) {
    record(Command::mappedRead, buffer.target, buffer.name, driver::digest_of(memory));
  }
}

void forget_mappings(GLsizei count, const GLuint* buffers) {
  if (!buffers || !current.context->persistent_mappings->any()) return;
  for (GLsizei index = 0; index < count; ++index) current.context->persistent_mappings->remove(buffers[index]);
}

void save_mapping(driver::BufferRef buffer) {
  const auto [memory, access] = driver::query_mapping(current.context->features, buffer);
  if ((access & GL_MAP_PERSISTENT_BIT) != 0) {
    save_persistent_mappings();
    current.context->persistent_mappings->remove(driver::name_of(buffer));
  } else if ((access & (GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT)) == GL_MAP_WRITE_BIT) {
    record_mapped(buffer, 0, memory);
  }
}

void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length) {
  const auto [memory, access] = driver::query_mapping(current.context->features, buffer);
  if ((access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0 || offset < 0 || length <= 0 || length > std::ssize(memory) - offset)
    return;
  record_mapped(buffer, offset, memory.subspan(offset, length));
}

void note_color_buffer(GLenum buffer) {
  Context& context = *current.context;
  if (!includes_front(buffer) || context.features.is_es) return;
  if (!std::exchange(context.may_paint_front, true) && context.has_back_buffer) record(Command::useFrontBuffer);
}

void note_color_buffers(GLsizei count, const GLenum* buffers) {
  constexpr GLsizei most_draw_buffers = 32;
  for (GLsizei index = 0; buffers && index < count && count <= most_draw_buffers; ++index)
    note_color_buffer(buffers[index]);
}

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
