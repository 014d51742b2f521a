#include "capture/preload/mapping_hooks.h"

#include <utility>

#include "capture/preload/changed_bytes.h"
#include "capture/preload/hooks.h"
#include "capture/preload/record.h"
#include "driver/digests.h"

namespace glreel::capture {
namespace {

PersistentMappings& persistent() { return current.context->mappings->persistent; }
driver::Mapping mapping_of(driver::BufferRef buffer) {
  return readable_mappings().query(current.context->features, buffer);
}
PlainMappings& plain() { return current.context->mappings->plain; }

std::int64_t offset_in(const void* pointer) { return reinterpret_cast<std::intptr_t>(pointer); }

/// Between glBegin and glEnd, where a list may be called, the driver cannot be asked what is bound.
bool saves_all() { return !persistent().are_large() || current.is_in_block; }

/// The enabled arrays that lie in a persistent mapping.
Slots mapped_arrays() {
  Context& context = *current.context;
  context.arrays.watch_all();
  Slots mapped = 0;
  for_each_slot(context.arrays.in_buffers(context.features), [&](ArraySlot slot) {
    if (persistent().has(context.arrays[slot].buffer)) mapped |= Slots{1} << number(slot);
  });
  return mapped;
}

void save_whole(Slots arrays) {
  GLuint saved = 0;
  for_each_slot(arrays, [&saved](ArraySlot slot) {
    const GLuint buffer = current.context->arrays[slot].buffer;
    if (std::exchange(saved, buffer) != buffer) persistent().save(buffer, whole_buffer);
  });
}

void save_indices(const ArrayDraw& draw) {
  const GLuint buffer = draw.indices && draw.counts ? bound_buffer(GL_ELEMENT_ARRAY_BUFFER_BINDING) : 0;
  for (GLsizei part = 0; buffer != 0 && part < draw.parts; ++part) {
    persistent().save(buffer, {offset_in(draw.indices[part]), indices_size(draw.counts[part], draw.index_type)});
  }
}

}  // namespace

void note_mapping(driver::BufferRef buffer, GLintptr offset) {
  const driver::Mapping mapping = mapping_of(buffer);
  const auto [memory, access] = mapping;
  const bool is_persistent = (access & GL_MAP_PERSISTENT_BIT) != 0;
  const bool is_announced = (access & (GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_COHERENT_BIT)) == GL_MAP_FLUSH_EXPLICIT_BIT;
  if ((access & GL_MAP_WRITE_BIT) != 0) {
    plain().note_mapped(buffer, offset, mapping);
    if (is_persistent && !is_announced) persistent().add(driver::name_of(buffer), offset, memory);
  } else if (!is_persistent) {
    record(Command::mappedRead, buffer.target, buffer.name, driver::digest_of(memory));
  }
}

void save_mapping(driver::BufferRef buffer) {
  const auto [memory, access] = mapping_of(buffer);
  if ((access & GL_MAP_PERSISTENT_BIT) != 0) {
    const GLuint name = driver::name_of(buffer);
    persistent().save(name, whole_buffer);
    persistent().remove(name);
  } else if ((access & (GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT)) == GL_MAP_WRITE_BIT) {
    plain().save(buffer, memory);
    readable_mappings().write_through(buffer, memory);
  }
  if (!memory.empty()) readable_mappings().note_unmapped(buffer);
}

void save_mapping(driver::BufferRef buffer, GLintptr offset, GLsizeiptr length) {
  const auto [memory, access] = mapping_of(buffer);
  if ((access & GL_MAP_FLUSH_EXPLICIT_BIT) == 0 || offset < 0 || length <= 0 || length > std::ssize(memory) - offset)
    return;
  record_mapped(buffer, offset, memory.subspan(offset, length));
  readable_mappings().write_through(buffer, memory.subspan(offset, length));
}

void forget_mappings(GLsizei count, const GLuint* buffers) {
  for (GLsizei index = 0; buffers && index < count; ++index) {
    if (persistent().any()) persistent().remove(buffers[index]);
    forget_contents({.name = buffers[index]});
    readable_mappings().forget(buffers[index]);
  }
}

void forget_contents(driver::BufferRef buffer) {
  if (plain().any()) plain().forget(driver::name_of(buffer));
}

void note_indexed_buffers(GLenum target, GLuint first, GLsizei count, const GLuint* buffers) {
  if (current.context->shader_buffers.note_binding(target, first, count)) return;
  constexpr GLsizei most_buffers = 1024;
  for (GLsizei index = 0; buffers && index < count && count <= most_buffers; ++index) expose_buffer(buffers[index]);
}

void save_mapped_range(driver::BufferRef buffer, GLintptr offset, GLsizeiptr size) {
  persistent().save(driver::name_of(buffer), {offset, size});
}

void save_mapped_for_shaders() {
  if (saves_all()) return save_all_mapped();
  persistent().save_exposed();
  current.context->shader_buffers.save(current.context->features, persistent());
}

void save_mapped_for_block() {
  save_mapped_for_shaders();
  if (!saves_all()) save_whole(mapped_arrays());
}

void save_mapped_for_draw(const ArrayDraw& draw) {
  save_mapped_for_shaders();
  if (saves_all()) return;
  save_indices(draw);
  const Slots arrays = mapped_arrays();
  if (arrays == 0) return;
  const driver::ElementRange vertices = vertices_of(draw);
  // The draw may have none, or its indices may be where they cannot be read.
  if (vertices.empty() || vertices.first < 0) return save_whole(arrays);
  for_each_slot(arrays, [&](ArraySlot slot) {
    const driver::ArrayState& array = current.context->arrays[slot];
    driver::ByteRange range = driver::bytes_read(array, vertices, draw.instances, draw.base_instance);
    // In a binding, a stride of 0 repeats the first element, and the driver does not tell that from a tight array.
    if (array.stride == 0) persistent().save(array.buffer, {offset_in(array.pointer), array.element_size()});
    range.offset += offset_in(array.pointer);
    persistent().save(array.buffer, range);
  });
}

}  // namespace glreel::capture
