#include "driver/draw_vertices.h"

#include <cstring>

#include "driver/buffers.h"
#include "driver/gl_api.h"
#include "driver/index_range.h"
#include "schema/sizes.h"

namespace glreel::driver {
namespace {

IndexState index_state(const Features& features, const ArrayDraw& draw) {
  if (!draw.indices) return {};
  return {bound_buffer(features, GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0, restart_index(features, draw.index_type)};
}

/// Calls visit(span of indices, base vertex) for each part of an indexed draw.
template <typename Visit>
void visit_parts(const Features& features, const ArrayDraw& draw, bool is_in_buffer, Visit visit) {
  for (GLsizei part = 0; part < draw.parts; ++part) {
    const void* indices = draw.indices[part];
    std::size_t size = indices_size(draw.counts[part], draw.index_type);
    std::vector<std::byte> copy;
    if (is_in_buffer) {
      copy = read_buffer(features, GL_ELEMENT_ARRAY_BUFFER, reinterpret_cast<std::uintptr_t>(indices), size);
      indices = copy.data();
      size = copy.size();
    }
    if (reinterpret_cast<std::uintptr_t>(indices) < lowest_address || size == 0) continue;
    const std::int64_t base = draw.base_vertices ? draw.base_vertices[part] : 0;
    switch (draw.index_type) {
      case GL_UNSIGNED_BYTE: visit(std::span(static_cast<const GLubyte*>(indices), size), base); break;
      case GL_UNSIGNED_SHORT: visit(std::span(static_cast<const GLushort*>(indices), size / 2), base); break;
      default: visit(std::span(static_cast<const GLuint*>(indices), size / 4), base);
    }
  }
}

}  // namespace

std::int64_t restart_index(const Features& features, GLenum type) {
  if (features.has(Feature::fixed_index_restart) && gl::IsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX)) {
    return (std::int64_t{1} << 8 * index_size(type)) - 1;
  }
  if (features.has(Feature::primitive_restart) && gl::IsEnabled(GL_PRIMITIVE_RESTART))
    return static_cast<GLuint>(get_integer(GL_PRIMITIVE_RESTART_INDEX));
  if (features.has(Feature::primitive_restart_nv) && features.has_fixed_function &&
      gl::IsEnabled(GL_PRIMITIVE_RESTART_NV))
    return static_cast<GLuint>(get_integer(GL_PRIMITIVE_RESTART_INDEX_NV));
  return no_restart;
}

ElementRange vertex_range(const Features& features, const ArrayDraw& draw) {
  return vertex_range(features, draw, index_state(features, draw));
}

ElementRange vertex_range(const Features& features, const ArrayDraw& draw, const IndexState& state) {
  ElementRange range;
  if (!draw.counts || (!draw.firsts && !draw.indices)) return range;
  if (draw.firsts) {
    for (GLsizei part = 0; part < draw.parts; ++part) {
      if (draw.counts[part] <= 0) continue;
      range.include(draw.firsts[part]);
      range.include(std::int64_t{draw.firsts[part]} + draw.counts[part] - 1);
    }
    return range;
  }
  visit_parts(features, draw, state.is_in_buffer, [&](auto indices, std::int64_t base) {
    const ElementRange part = index_range(indices, state.restart);
    if (part.empty()) return;
    range.include(part.first + base);
    range.include(part.last + base);
  });
  return range;
}

std::vector<VertexRun> vertex_runs(const Features& features, const ArrayDraw& draw) {
  std::vector<VertexRun> runs;
  if (draw.firsts) {
    for (GLsizei part = 0; part < draw.parts; ++part) {
      if (draw.firsts[part] < 0 || draw.counts[part] <= 0) continue;
      runs.push_back({static_cast<GLuint>(draw.firsts[part]), static_cast<GLuint>(draw.counts[part]), {}});
    }
    return runs;
  }
  const IndexState state = index_state(features, draw);
  visit_parts(features, draw, state.is_in_buffer, [&](auto indices, std::int64_t base) {
    bool starts_run = true;
    for (const std::int64_t index : indices) {
      if (index != state.restart) {
        if (starts_run) runs.emplace_back();
        runs.back().indices.push_back(static_cast<std::uint32_t>(index + base));
        ++runs.back().count;
      }
      starts_run = index == state.restart;
    }
  });
  return runs;
}

void visit_indirect(const Features& features, const IndirectDraw& draw,
                    const std::function<void(const ArrayDraw&)>& visit) {
  const bool is_indexed = draw.index_type != GL_NONE;
  // GL refuses that, and the offsets in the commands are no addresses.
  if (is_indexed && bound_buffer(features, GL_ELEMENT_ARRAY_BUFFER_BINDING) == 0) return;
  const int size = is_indexed ? 20 : 16;
  GLsizei count = draw.count;
  if (draw.count_offset >= 0) {
    GLsizei stored = 0;
    std::ranges::copy(read_buffer(features, GL_PARAMETER_BUFFER, draw.count_offset, sizeof stored),
                      reinterpret_cast<std::byte*>(&stored));
    count = std::min(count, stored);
  }
  const auto address = reinterpret_cast<std::uintptr_t>(draw.commands);
  std::span commands(static_cast<const std::byte*>(draw.commands),
                     address < lowest_address ? 0 : strided_size(count, draw.stride, size));
  std::vector<std::byte> copy;
  if (bound_buffer(features, GL_DRAW_INDIRECT_BUFFER_BINDING) != 0) {
    commands = copy = read_buffer(features, GL_DRAW_INDIRECT_BUFFER, address, strided_size(count, draw.stride, size));
  }
  for (std::size_t offset = 0; offset + size <= commands.size(); offset += draw.stride > 0 ? draw.stride : size) {
    // The count, the instances, the first vertex or index, for indices a base vertex, and the base instance.
    std::array<GLint, 5> fields{};
    std::memcpy(fields.data(), &commands[offset], size);
    const auto* indices =
        reinterpret_cast<const void*>(std::uintptr_t{static_cast<GLuint>(fields[2])} * index_size(draw.index_type));
    ArrayDraw part{.counts = fields.data(),
                   .index_type = draw.index_type,
                   .instances = fields[1],
                   .base_instance = static_cast<GLuint>(fields.at(is_indexed ? 4 : 3))};
    if (is_indexed) {
      part.indices = &indices;
      part.base_vertices = &fields[3];
    } else {
      part.firsts = &fields[2];
    }
    visit(part);
  }
}

ByteRange bytes_read(const ArrayState& array, ElementRange vertices, GLsizei instances, GLuint base_instance) {
  if (vertices.empty() || vertices.first < 0 || instances <= 0) return {};
  ElementRange elements = vertices;
  if (array.divisor > 0) elements = {base_instance, std::int64_t{base_instance} + (instances - 1) / array.divisor};
  return {saturated_product(elements.first, array.step()),
          saturated_product(elements.last - elements.first, array.step()) + array.element_size()};
}

}  // namespace glreel::driver
