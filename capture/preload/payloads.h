// One function for each kind of pointer argument that schema/generator/rules.py names; replay/inputs.h has their twins.
// They run before the driver has checked the call, so they expect any arguments at all.
#pragma once

#include <vector>

#include "capture/preload/current.h"
#include "capture/preload/readable.h"
#include "capture/preload/record.h"
#include "driver/digests.h"
#include "schema/limits.h"
#include "schema/sizes.h"
#include "schema/vertex_arrays.h"

namespace glreel::capture::save {

/// For bytes that had to be brought together first.
struct Gathered : Saved {
  std::vector<std::byte> storage;
};

/// For memory that is known to be readable.
Saved bytes(const void* data, std::uint64_t size);
Saved large_array(const void* data, std::int64_t count, std::size_t element_size);

template <typename T>
[[gnu::always_inline]] inline Saved array(const T* data, std::int64_t count) {
  constexpr std::int64_t element_size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  if (data && count >= 0 && count <= most_unchecked_bytes / element_size) [[likely]] {
    return {static_cast<Word>(count * element_size), data};
  }
  return large_array(data, count, element_size);
}

template <typename T>
Saved optional_array(const T* data, std::int64_t count) {
  return array(data, count);
}

/// For GLintptr and GLsizeiptr.
Gathered wide_array(const GLintptr* elements, std::int64_t count);

inline Saved address(const void* pointer) { return pointer ? Saved{payload_tag::address, pointer} : Saved{}; }
inline Saved sync_pointer(const void* sync) { return address(sync); }
inline Saved kept_buffer(const void* buffer, GLsizei /*count*/) { return address(buffer); }
inline Saved destination(const void* pointer, GLenum /*binding*/) { return address(pointer); }
inline Saved buffer_offset(const void* offset, GLenum /*binding*/) { return address(offset); }

/// After a call that has failed, these two have only what the program had in that place, which is not saved.
template <typename T>
Saved output(const T* data, std::int64_t count, bool is_answered) {
  return is_answered ? array(data, count) : address(data);
}
Gathered new_names(const GLuint* names, std::int64_t count, bool is_answered);

/// Whether a pointer is an offset into the buffer at `binding`. Null counts as one.
bool is_offset(const void* pointer, GLenum binding);

template <typename T>
Saved buffered(const T* data, GLenum binding, std::int64_t count) {
  return is_offset(data, binding) ? address(data) : array(data, count);
}

/// These keep their layout, with zeros where GL reads nothing.
Gathered compressed(const void* data, GLsizei size, GLsizei width, GLsizei height, GLsizei depth);
Gathered control_points(const void* points, std::int64_t value_size, GLenum target, GLint stride, GLint order);
Gathered control_points(const void* points, std::int64_t value_size, GLenum target, GLint u_stride, GLint u_order,
                        GLint v_stride, GLint v_order);
Gathered indirect_commands(const void* commands, GLsizei count, GLsizei stride, int size);

/// After the call: a digest of what it wrote, or else the offset into the buffer at `binding`.
Gathered digest(const void* pointer, const driver::Written& written);
template <typename Extent>
Gathered read_back(const void* pointer, GLenum binding, const Extent& extent) {
  if (binding != GL_NONE && is_offset(pointer, binding)) return {address(pointer), {}};
  return digest(pointer, {current.context->features, extent});
}

Gathered image(const void* pixels, const ImageShape& shape);
/// Offsets of 8 bytes each if an element buffer is bound, otherwise the lists one after another.
Gathered index_lists(const void* const* lists, const GLsizei* counts, GLenum type, GLsizei list_count);
Saved array_pointer(const void* pointer, ArraySlot slot, const ArrayLayout& layout = {});
Saved interleaved_pointer(const void* pointer);

/// With a negative length the text is terminated, and the terminator is stored too.
Saved text(const void* characters, GLsizei length);
inline Saved optional_text(const void* characters, GLsizei length) { return text(characters, length); }
Gathered texts(const GLchar* const* strings, GLsizei count, const GLint* lengths);
/// They are stored with the texts.
inline Saved text_lengths(const GLint* /*lengths*/) { return {}; }

}  // namespace glreel::capture::save
