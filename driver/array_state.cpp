#include "driver/array_state.h"

#include "driver/gl_api.h"
#include "schema/sizes.h"

namespace glreel::driver {
namespace {

/// The names by which glGet knows a fixed-function array. `size` is the size itself where it cannot vary.
struct ArrayNames {
  GLenum array, size, type, stride, buffer, pointer;
};

constexpr std::array<ArrayNames, 9> fixed_arrays = {{
    {GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
    {GL_NORMAL_ARRAY, 3, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE, GL_NORMAL_ARRAY_BUFFER_BINDING,
     GL_NORMAL_ARRAY_POINTER},
    {GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE, GL_COLOR_ARRAY_BUFFER_BINDING,
     GL_COLOR_ARRAY_POINTER},
    {GL_SECONDARY_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY_SIZE, GL_SECONDARY_COLOR_ARRAY_TYPE,
     GL_SECONDARY_COLOR_ARRAY_STRIDE, GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING, GL_SECONDARY_COLOR_ARRAY_POINTER},
    {GL_FOG_COORD_ARRAY, 1, GL_FOG_COORD_ARRAY_TYPE, GL_FOG_COORD_ARRAY_STRIDE, GL_FOG_COORD_ARRAY_BUFFER_BINDING,
     GL_FOG_COORD_ARRAY_POINTER},
    {GL_INDEX_ARRAY, 1, GL_INDEX_ARRAY_TYPE, GL_INDEX_ARRAY_STRIDE, GL_INDEX_ARRAY_BUFFER_BINDING,
     GL_INDEX_ARRAY_POINTER},
    {GL_EDGE_FLAG_ARRAY, 1, GL_NONE, GL_EDGE_FLAG_ARRAY_STRIDE, GL_EDGE_FLAG_ARRAY_BUFFER_BINDING,
     GL_EDGE_FLAG_ARRAY_POINTER},
    {gl_point_size_array_oes, 1, gl_point_size_array_type_oes, gl_point_size_array_stride_oes,
     gl_point_size_array_buffer_binding_oes, gl_point_size_array_pointer_oes},
    {GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_STRIDE,
     GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_POINTER},
}};

bool is_generic(ArraySlot slot) { return slot >= ArraySlot::first_generic; }
GLint generic_index(ArraySlot slot) { return static_cast<GLint>(number(slot) - number(ArraySlot::first_generic)); }
GLint texture_unit(ArraySlot slot) { return static_cast<GLint>(number(slot) - number(ArraySlot::first_texture)); }
const ArrayNames& names_of(ArraySlot slot) { return fixed_arrays.at(number(std::min(slot, ArraySlot::first_texture))); }

/// Makes a texture coordinate array the one that GL's commands mean, for as long as it lives.
class Selection {
 public:
  explicit Selection(ArraySlot slot) {
    if (slot < ArraySlot::first_texture || is_generic(slot)) return;
    const GLint active = get_integer(GL_CLIENT_ACTIVE_TEXTURE);
    if (active == GL_TEXTURE0 + texture_unit(slot)) return;
    before_ = active;
    gl::ClientActiveTexture(GL_TEXTURE0 + texture_unit(slot));
  }
  Selection(const Selection&) = delete;
  Selection& operator=(const Selection&) = delete;
  ~Selection() {
    if (before_ != GL_NONE) gl::ClientActiveTexture(before_);
  }

 private:
  GLenum before_ = GL_NONE;
};

std::optional<ArrayState> query_generic(const Features& features, ArraySlot slot) {
  const auto get = [slot](GLenum pname) {
    GLint value = 0;
    gl::GetVertexAttribiv(generic_index(slot), pname, &value);
    return value;
  };
  if (!get(GL_VERTEX_ATTRIB_ARRAY_ENABLED)) return std::nullopt;
  void* pointer = nullptr;
  gl::GetVertexAttribPointerv(generic_index(slot), GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
  ArrayState array{
      .slot = slot,
      .components = get(GL_VERTEX_ATTRIB_ARRAY_SIZE),
      .type = static_cast<GLenum>(get(GL_VERTEX_ATTRIB_ARRAY_TYPE)),
      .stride = get(GL_VERTEX_ATTRIB_ARRAY_STRIDE),
      .is_normalized = get(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED) != 0,
      .is_integer = features.has(Feature::integer_attributes) && get(GL_VERTEX_ATTRIB_ARRAY_INTEGER) != 0,
      .divisor = features.has(Feature::instanced_arrays) ? static_cast<GLuint>(get(GL_VERTEX_ATTRIB_ARRAY_DIVISOR)) : 0,
      .buffer = static_cast<GLuint>(get(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)),
      .pointer = pointer};
  array.is_double =
      array.type == GL_DOUBLE && features.has(Feature::double_attributes) && get(GL_VERTEX_ATTRIB_ARRAY_LONG) != 0;
  if (array.buffer == 0 || !features.has(Feature::vertex_attrib_binding)) return array;
  // These are right for glBindVertexBuffer too.
  const GLint binding = get(GL_VERTEX_ATTRIB_BINDING);
  GLint64 offset = 0;
  gl::GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &offset);
  gl::GetIntegeri_v(GL_VERTEX_BINDING_STRIDE, binding, &array.stride);
  array.pointer = reinterpret_cast<const void*>(offset + get(GL_VERTEX_ATTRIB_RELATIVE_OFFSET));
  return array;
}

void set_generic(const Features& features, const ArrayState& array) {
  const GLuint index = generic_index(array.slot);
  if (array.is_double) {
    gl::VertexAttribLPointer(index, array.components, array.type, array.stride, array.pointer);
  } else if (array.is_integer) {
    gl::VertexAttribIPointer(index, array.components, array.type, array.stride, array.pointer);
  } else {
    gl::VertexAttribPointer(index, array.components, array.type, array.is_normalized, array.stride, array.pointer);
  }
  if (features.has(Feature::instanced_arrays)) gl::VertexAttribDivisor(index, array.divisor);
  gl::EnableVertexAttribArray(index);
}

}  // namespace

int ArrayState::element_size() const { return attribute_size(components, type); }

ArraySlot slot_of_capability(GLenum capability) {
  if (capability == GL_TEXTURE_COORD_ARRAY) return ArraySlot::active_texture;
  const auto* names = std::ranges::find(fixed_arrays, capability, &ArrayNames::array);
  return names == fixed_arrays.end() ? ArraySlot::none : static_cast<ArraySlot>(names - fixed_arrays.begin());
}

ArraySlot resolve_slot(const Features& features, ArraySlot slot) {
  if (slot == ArraySlot::active_texture && features.has_fixed_function) {
    slot = texture_slot(get_integer(GL_CLIENT_ACTIVE_TEXTURE) - GL_TEXTURE0);
  }
  if (slot >= ArraySlot::none) return ArraySlot::none;
  bool exists = features.has_fixed_function;
  if (is_generic(slot)) {
    exists = generic_index(slot) < features.generic_attributes;
  } else if (slot >= ArraySlot::first_texture) {
    exists = texture_unit(slot) < features.texture_coordinate_sets;
  } else if (slot > ArraySlot::color) {
    exists = exists && features.is_es == (slot == ArraySlot::point_size);
  }
  return exists ? slot : ArraySlot::none;
}

std::optional<ArrayState> query_array(const Features& features, ArraySlot slot) {
  slot = resolve_slot(features, slot);
  if (slot == ArraySlot::none) return std::nullopt;
  if (is_generic(slot)) return query_generic(features, slot);
  const Selection selection(slot);
  const ArrayNames& names = names_of(slot);
  if (!gl::IsEnabled(names.array)) return std::nullopt;
  void* pointer = nullptr;
  gl::GetPointerv(names.pointer, &pointer);
  return ArrayState{.slot = slot,
                    .components = names.size <= 4 ? static_cast<GLint>(names.size) : get_integer(names.size),
                    .type = static_cast<GLenum>(names.type == GL_NONE ? GL_UNSIGNED_BYTE : get_integer(names.type)),
                    .stride = get_integer(names.stride),
                    .buffer = bound_buffer(features, names.buffer),
                    .pointer = pointer};
}

void set_array(const Features& features, const ArrayState& array) {
  if (is_generic(array.slot)) return set_generic(features, array);
  const Selection selection(array.slot);
  const GLint size = array.components;
  switch (array.slot) {
    case ArraySlot::vertex: gl::VertexPointer(size, array.type, array.stride, array.pointer); break;
    case ArraySlot::normal: gl::NormalPointer(array.type, array.stride, array.pointer); break;
    case ArraySlot::color: gl::ColorPointer(size, array.type, array.stride, array.pointer); break;
    case ArraySlot::secondary_color: gl::SecondaryColorPointer(size, array.type, array.stride, array.pointer); break;
    case ArraySlot::fog_coordinate: gl::FogCoordPointer(array.type, array.stride, array.pointer); break;
    case ArraySlot::color_index: gl::IndexPointer(array.type, array.stride, array.pointer); break;
    case ArraySlot::edge_flag: gl::EdgeFlagPointer(array.stride, array.pointer); break;
    case ArraySlot::point_size: gl::PointSizePointerOES(array.type, array.stride, array.pointer); break;
    default: gl::TexCoordPointer(size, array.type, array.stride, array.pointer);
  }
  gl::EnableClientState(names_of(array.slot).array);
}

void disable_array(ArraySlot slot) {
  if (is_generic(slot)) return gl::DisableVertexAttribArray(generic_index(slot));
  const Selection selection(slot);
  gl::DisableClientState(names_of(slot).array);
}

}  // namespace glreel::driver
