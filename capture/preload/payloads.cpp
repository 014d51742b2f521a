#include "capture/preload/payloads.h"

#include "capture/preload/mapping_hooks.h"
#include "driver/pixel_store.h"

namespace glreel::capture {

void record_unsupported(const char* what, spool::OpenCall* open) {
  append_in_order(open, no_site, Command::unsupported, Saved{static_cast<Word>(std::strlen(what) + 1), what});
}

namespace save {
namespace {

Gathered gathered(std::vector<std::byte> storage) {
  const Saved saved = bytes(storage.data(), storage.size());
  return {saved, std::move(storage)};
}

void append(std::vector<std::byte>& storage, const void* data, std::size_t size) {
  storage.insert(storage.end(), static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size);
}

void append_bitmap_row(std::vector<std::byte>& storage, const std::byte* row, int width,
                       const driver::ImageLayout& layout) {
  for (int x = 0; x < width; ++x) {
    if (x % 8 == 0) storage.emplace_back();
    const unsigned bit = layout.first_bit + x;
    const std::byte value = (row[bit / 8] >> (layout.is_lsb_first ? bit % 8 : 7 - bit % 8)) & std::byte{1};
    storage.back() |= value << (7 - x % 8);
  }
}

/// Each element in 64 bits, which in a 32-bit program it is not.
template <typename T>
Gathered widened(const T* elements, std::int64_t count) {
  if (sizeof(T) == sizeof(std::uint64_t)) return {array(elements, count), {}};
  if (!elements || count < 0 || !is_readable(elements, saturated_product(count, sizeof(T)))) return {};
  const KeepErrno keep_errno;
  std::vector<std::byte> wide;
  for (const T element : std::span(elements, count)) {
    std::uint64_t bits = bits_of(element);
    if constexpr (std::is_signed_v<T>) bits = element;
    append(wide, &bits, sizeof bits);
  }
  return gathered(std::move(wide));
}

driver::ImageLayout layout_of(const ImageShape& shape) {
  return {shape, current.context->known.unpacking(current.context->features)};
}

/// The pixels may be in a persistent mapping.
void save_unpacked(const void* offset, std::int64_t size) {
  save_mapped_range({.name = bound_buffer(GL_PIXEL_UNPACK_BUFFER_BINDING)}, reinterpret_cast<GLintptr>(offset), size);
}

/// With zeros in the gaps, where the program keeps other things.
Gathered without_gaps(const void* data, const driver::Rows& rows) {
  const std::int64_t end = rows.end();
  const bool has_gaps = saturated_product(saturated_product(rows.size, rows.count), rows.layers) < end;
  if (!has_gaps || end > limits::argument_bytes) return {array(data, end), {}};
  if (!data || (end > most_unchecked_bytes && !is_readable(data, end))) return {};
  const KeepErrno keep_errno;
  std::vector<std::byte> kept(end);
  for (std::int64_t layer = 0; layer < rows.layers; ++layer) {
    for (std::int64_t row = 0; row < rows.count; ++row) {
      const std::int64_t start = rows.start + layer * rows.layer_step + row * rows.step;
      std::memcpy(&kept[start], static_cast<const std::byte*>(data) + start, rows.size);
    }
  }
  return gathered(std::move(kept));
}

}  // namespace

Saved bytes(const void* data, std::uint64_t size) {
  if (size <= limits::inline_bytes) return {static_cast<Word>(size), data};
  if (size > limits::argument_bytes) {
    record_unsupported("an argument of more than 2 GiB");
    return {};
  }
  const std::uintptr_t id = send_blob({static_cast<const std::byte*>(data), static_cast<std::size_t>(size)});
  return {payload_tag::blob, reinterpret_cast<const void*>(id)};
}

Saved large_array(const void* data, std::int64_t count, std::size_t element_size) {
  const std::uint64_t size = saturated_product(count, static_cast<std::int64_t>(element_size));
  return data && is_readable(data, size) && !is_poisoned(data, size) ? bytes(data, size) : Saved{};
}

Gathered wide_array(const GLintptr* elements, std::int64_t count) { return widened(elements, count); }

bool is_offset(const void* pointer, GLenum binding) {
  // Most offsets are known without asking the driver.
  return reinterpret_cast<std::uintptr_t>(pointer) < lowest_address || bound_buffer(binding) != 0;
}

Gathered new_names(const GLuint* names, std::int64_t count, bool is_answered) {
  if (is_answered || !names || count <= 0) return {array(names, count), {}};
  if (!is_readable(names, count * sizeof *names)) return {};
  const KeepErrno keep_errno;
  return gathered(std::vector<std::byte>(count * sizeof *names));
}

Gathered compressed(const void* data, GLsizei size, GLsizei width, GLsizei height, GLsizei depth) {
  const auto rows = [=] { return driver::compressed_rows(current.context->features, size, width, height, depth); };
  if (!is_offset(data, GL_PIXEL_UNPACK_BUFFER_BINDING)) return without_gaps(data, rows());
  if (has_persistent_mappings()) save_unpacked(data, rows().end());
  return {address(data), {}};
}

Gathered control_points(const void* points, std::int64_t value_size, GLenum target, GLint stride, GLint order) {
  if (control_point_count(target, stride, order) == 0) return without_gaps(points, {});
  return without_gaps(points, {control_point_count(target, stride, 1) * value_size, order, stride * value_size});
}

Gathered control_points(const void* points, std::int64_t value_size, GLenum target, GLint u_stride, GLint u_order,
                        GLint v_stride, GLint v_order) {
  if (control_point_count(target, u_stride, u_order, v_stride, v_order) == 0) return without_gaps(points, {});
  return without_gaps(points, {control_point_count(target, u_stride, 1, v_stride, 1) * value_size, u_order,
                               u_stride * value_size, v_order, v_stride * value_size});
}

Gathered indirect_commands(const void* commands, GLsizei count, GLsizei stride, int size) {
  if (is_offset(commands, GL_DRAW_INDIRECT_BUFFER_BINDING)) return {address(commands), {}};
  if (strided_size(count, stride, size) == 0) return without_gaps(commands, {});
  return without_gaps(commands, {size, count, stride > 0 ? stride : size});
}

Gathered digest(const void* pointer, const driver::Written& written) {
  const std::int64_t size = written.end() - written.start();
  const bool is_there =
      pointer && size > 0 && (size <= 16 || is_readable(static_cast<const char*>(pointer) + written.start(), size));
  const KeepErrno keep_errno;
  std::vector<std::byte> stored;
  if (is_there) {
    const driver::Digest digest = written.digest(pointer);
    append(stored, &digest, sizeof digest);
  }
  return gathered(std::move(stored));
}

Gathered image(const void* pixels, const ImageShape& shape) {
  if (is_offset(pixels, GL_PIXEL_UNPACK_BUFFER_BINDING)) {
    if (has_persistent_mappings() && shape.size() > 0) {
      const driver::ImageLayout layout = layout_of(shape);
      save_unpacked(pixels, layout.start + layout.extent);
    }
    return {address(pixels), {}};
  }
  if (shape.size() == 0) return {};
  const KeepErrno keep_errno;
  const driver::ImageLayout layout = layout_of(shape);
  const std::byte* first = static_cast<const std::byte*>(pixels) + layout.start;
  const std::int64_t row_size = shape.row_size(shape.width);
  const bool needs_shift = layout.first_bit != 0 || layout.is_lsb_first;
  const bool is_tight = (shape.height == 1 || layout.row_step == row_size) &&
                        (shape.depth == 1 || layout.image_step == row_size * shape.height);
  if (is_tight && !needs_shift) return {array(first, shape.size()), {}};
  if (layout.extent > most_unchecked_bytes && !is_readable(first, layout.extent)) return {};
  if (shape.size() > limits::argument_bytes) return {bytes(first, shape.size()), {}};
  std::vector<std::byte> rows;
  rows.reserve(shape.size());
  for (std::int64_t z = 0; z < shape.depth; ++z) {
    for (std::int64_t y = 0; y < shape.height; ++y) {
      const std::byte* row = first + layout.row(y, z);
      needs_shift ? append_bitmap_row(rows, row, shape.width, layout) : append(rows, row, row_size);
    }
  }
  return gathered(std::move(rows));
}

Gathered index_lists(const void* const* lists, const GLsizei* counts, GLenum type, GLsizei list_count) {
  if (!lists || !counts) return {};
  if (bound_buffer(GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0) return widened(lists, list_count);
  const KeepErrno keep_errno;
  std::vector<std::byte> joined;
  for (GLsizei list = 0; list < list_count; ++list) {
    const std::int64_t size = indices_size(counts[list], type);
    if (size > 0 && (!lists[list] || (size > most_unchecked_bytes && !is_readable(lists[list], size)))) return {};
    append(joined, lists[list], size);
  }
  return gathered(std::move(joined));
}

Saved array_pointer(const void* pointer, ArraySlot slot, const ArrayLayout& layout) {
  Context& context = *current.context;
  context.client_arrays.forget();
  if (is_offset(pointer, GL_ARRAY_BUFFER_BINDING)) {
    context.arrays.point_into_buffer();
  } else {
    context.arrays.point_at_client_memory(context.known.resolve_slot(context.features, slot), layout, pointer);
  }
  return address(pointer);
}

Saved interleaved_pointer(const void* pointer) {
  for (const ArraySlot slot : interleaved_slots) array_pointer(pointer, slot);
  // It also switches arrays on and off.
  current.context->arrays.forget();
  return address(pointer);
}

Saved text(const void* characters, GLsizei length) {
  const auto* start = static_cast<const char*>(characters);
  return array(start, length >= 0 || !start ? length : static_cast<std::int64_t>(std::strlen(start)) + 1);
}

Gathered texts(const GLchar* const* strings, GLsizei count, const GLint* lengths) {
  if (!is_readable(strings, saturated_product(count, sizeof(void*))) || !strings) return {};
  const KeepErrno keep_errno;
  std::vector<std::byte> joined;
  for (GLsizei index = 0; index < count; ++index) {
    if (!is_readable(strings[index], 1)) return {};
    const Word length = lengths && lengths[index] >= 0 ? lengths[index] : std::strlen(strings[index]);
    append(joined, &length, sizeof length);
    append(joined, strings[index], length);
    joined.emplace_back();
  }
  return gathered(std::move(joined));
}

}  // namespace save
}  // namespace glreel::capture
