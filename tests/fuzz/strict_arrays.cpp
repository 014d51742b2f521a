#include "tests/fuzz/strict_arrays.h"

#include "schema/limits.h"
#include "schema/sizes.h"

namespace glreel::test {
namespace {

constexpr unsigned first_texture = 8;
constexpr unsigned first_generic = 16;
constexpr unsigned set_count = 8;  // of texture coordinates, and of generic attributes
constexpr std::int64_t largest_buffer = 1 << 20;

struct FixedArray {
  std::string_view setter;
  GLenum array, size, type, stride, buffer, pointer;
};

constexpr std::array<FixedArray, 4> fixed_arrays = {{
    {"VertexPointer", GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
    {"NormalPointer", GL_NORMAL_ARRAY, GL_NONE, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE,
     GL_NORMAL_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_POINTER},
    {"ColorPointer", GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE,
     GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER},
    {"TexCoordPointer", GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE,
     GL_TEXTURE_COORD_ARRAY_STRIDE, GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING, GL_TEXTURE_COORD_ARRAY_POINTER},
}};

constexpr std::array<std::pair<GLenum, GLenum>, 8> buffer_bindings = {{
    {GL_ARRAY_BUFFER_BINDING, GL_ARRAY_BUFFER},
    {GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER},
    {GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER},
    {GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER},
    {GL_DRAW_INDIRECT_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER},
    {GL_QUERY_BUFFER_BINDING, GL_QUERY_BUFFER},
    {GL_PARAMETER_BUFFER_BINDING, GL_PARAMETER_BUFFER},
    {GL_COPY_READ_BUFFER_BINDING, GL_COPY_READ_BUFFER},
}};

std::span<const GLuint> names_in(const StrictCall& call) {
  return {call.at<const GLuint*>(1), static_cast<std::size_t>(std::max(call.at(0), 0))};
}

template <typename T>
T read_at(std::uintptr_t address) {
  T value{};
  std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
  return value;
}

}  // namespace

GLuint StrictArrays::bound(GLenum target) {
  return target == GL_ELEMENT_ARRAY_BUFFER ? object().indices : bound_[target];
}

bool StrictArrays::take(const StrictCall& call) {
  return take_buffer_call(call) || take_object_call(call) || take_array_call(call) || take_question(call);
}

bool StrictArrays::take_buffer_call(const StrictCall& call) {
  if (call.name == "BindBuffer") {
    (call.at<GLenum>(0) == GL_ELEMENT_ARRAY_BUFFER ? object().indices : bound_[call.at(0)]) = call.at(1);
    buffers_[call.at(1)];
  } else if (call.name == "BufferData") {
    const auto size = call.at<std::int64_t>(1);
    if (bound(call.at(0)) == 0 || size < 0 || size > largest_buffer) return true;
    const auto* data = call.at<const std::byte*>(2);
    buffers_[bound(call.at(0))] = data ? std::vector(data, data + size) : std::vector<std::byte>(size);
  } else if (call.name == "GetBufferSubData") {
    const std::vector<std::byte>& bytes = buffers_[bound(call.at(0))];
    const auto [offset, size] = std::pair(call.at<std::uint64_t>(1), call.at<std::uint64_t>(2));
    if (offset <= bytes.size() && size <= bytes.size() - offset)
      std::copy_n(bytes.data() + offset, size, call.at<std::byte*>(3));
  } else if (call.name == "GetBufferParameteri64v") {
    *call.at<GLint64*>(2) = std::ssize(buffers_[bound(call.at(0))]);
  } else if (call.name == "DeleteBuffers") {
    for (const GLuint name : names_in(call)) delete_buffer(name);
  } else {
    return false;
  }
  return true;
}

/// Its store stays, as it would for other objects that use it. The arrays keep their offsets.
void StrictArrays::delete_buffer(GLuint name) {
  for (auto& [target, buffer] : bound_) buffer = buffer == name ? 0 : buffer;
  for (auto& [slot, array] : object().arrays) array.buffer = array.buffer == name ? 0 : array.buffer;
  if (object().indices == name) object().indices = 0;
}

bool StrictArrays::take_object_call(const StrictCall& call) {
  if (call.name == "BindVertexArray") {
    // The odd names stand for those that were generated.
    if (call.at(0) == 0 || call.at(0) % 2 != 0) object_ = call.at(0);
  } else if (call.name == "DeleteVertexArrays") {
    for (const GLuint name : names_in(call)) {
      if (name != 0) objects_.erase(name);
      if (name == object_) object_ = 0;
    }
  } else if (call.name == "PushClientAttrib") {
    pushed_.emplace_back(object_, object());
  } else if (call.name == "PopClientAttrib" && !pushed_.empty()) {
    object_ = pushed_.back().first;
    object() = pushed_.back().second;
    pushed_.pop_back();
  } else if (call.name == "EnableVertexArrayAttrib" && call.at<GLuint>(1) < set_count) {
    objects_[call.at(0)].arrays[first_generic + call.at(1)].is_enabled = true;
  } else if (call.name == "VertexArrayVertexOffset") {
    const GLuint before = std::exchange(object_, call.at(0));
    const GLuint buffer = std::exchange(bound_[GL_ARRAY_BUFFER], call.at(1));
    point(0, call.at(2), call.at(3), call.at(4), call.arguments[5]);
    bound_[GL_ARRAY_BUFFER] = buffer;
    object_ = before;
  } else {
    return false;
  }
  return true;
}

std::optional<unsigned> StrictArrays::slot_of(GLenum capability) const {
  if (capability == GL_TEXTURE_COORD_ARRAY) return first_texture + texture_;
  const auto* found = std::ranges::find(fixed_arrays, capability, &FixedArray::array);
  return found == fixed_arrays.end() ? std::nullopt : std::optional<unsigned>(found - fixed_arrays.begin());
}

bool StrictArrays::take_array_call(const StrictCall& call) {
  const auto* fixed = std::ranges::find(fixed_arrays, call.name, &FixedArray::setter);
  const auto index = static_cast<GLuint>(call.arguments.empty() ? 0 : call.at(0));
  Array unused;
  Array& generic = index < set_count && call.mentions("Vertex") ? object().arrays[first_generic + index] : unused;
  if (fixed != fixed_arrays.end() || (call.name == "VertexAttribPointer" && index < set_count)) {
    point(fixed != fixed_arrays.end() ? *slot_of(fixed->array) : first_generic + index, call.integer("size", 3),
          call.integer("type"), call.integer("stride"), *call.find("pointer"));
  } else if (call.name == "InterleavedArrays" && index == GL_C4UB_V3F && call.at(1) >= 0) {
    const GLsizei stride = call.at(1) == 0 ? 16 : call.at(1);
    point(2, 4, GL_UNSIGNED_BYTE, stride, call.arguments[2]);
    point(0, 3, GL_FLOAT, stride, call.arguments[2] + 4);
    object().arrays[0].is_enabled = object().arrays[2].is_enabled = true;
  } else if (call.name == "Enable" || call.name == "Disable" || call.name.ends_with("ableClientState")) {
    if (const auto slot = slot_of(index)) object().arrays[*slot].is_enabled = call.name.starts_with("En");
  } else if (call.name.ends_with("ableVertexAttribArray")) {
    generic.is_enabled = call.name.starts_with("En");
  } else if (call.name == "ClientActiveTexture" && index - GL_TEXTURE0 < set_count) {
    texture_ = index - GL_TEXTURE0;
  } else if (call.name == "VertexAttribDivisor") {
    generic.divisor = call.at(1);
  } else if (call.name == "VertexAttribBinding" && call.at<GLuint>(1) < set_count) {
    generic.other_binding = first_generic + call.at(1);
  } else if (call.name == "BindVertexBuffer" && call.at<GLintptr>(2) >= 0 && call.at(3) >= 0) {
    std::tie(generic.buffer, generic.offset, generic.step) = std::tuple(call.at(1), call.arguments[2], call.at(3));
  } else {
    return false;
  }
  return true;
}

void StrictArrays::point(unsigned slot, GLint size, GLenum type, GLsizei stride, std::uintptr_t pointer) {
  const GLuint buffer = bound_[GL_ARRAY_BUFFER];
  if (size < 1 || size > 4 || type_size(type) == 0 || (object_ != 0 && buffer == 0 && pointer != 0)) return;
  // Like Mesa, which takes a negative stride too.
  Array& array = object().arrays[slot];
  array = {array.is_enabled, size,    type,
           stride,           pointer, {},
           buffer,           pointer, stride != 0 ? stride : attribute_size(size, type),
           array.divisor};
}

StrictArrays::Array& StrictArrays::binding_of(unsigned slot) {
  return object().arrays[object().arrays[slot].other_binding.value_or(slot)];
}

std::optional<std::int64_t> StrictArrays::answer(GLenum pname) {
  if (pname == GL_VERTEX_ARRAY_BINDING) return object_;
  if (pname == GL_CLIENT_ACTIVE_TEXTURE) return GL_TEXTURE0 + texture_;
  if (pname == GL_MAX_TEXTURE_COORDS || pname == GL_MAX_VERTEX_ATTRIBS) return set_count;
  for (const auto& [binding, target] : buffer_bindings) {
    if (pname == binding) return bound(target);
  }
  for (const FixedArray& names : fixed_arrays) {
    const unsigned slot = *slot_of(names.array);
    if (pname == names.array) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_ENABLED);
    if (pname == names.size) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_SIZE);
    if (pname == names.type) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_TYPE);
    if (pname == names.stride) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_STRIDE);
    if (pname == names.buffer) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    if (pname == names.pointer) return array_value(slot, GL_VERTEX_ATTRIB_ARRAY_POINTER);
  }
  return std::nullopt;
}

std::optional<std::int64_t> StrictArrays::array_value(unsigned slot, GLenum pname) {
  const Array& array = object().arrays[slot];
  switch (pname) {
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED: return array.is_enabled;
    case GL_VERTEX_ATTRIB_ARRAY_SIZE: return array.size;
    case GL_VERTEX_ATTRIB_ARRAY_TYPE: return array.type;
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE: return static_cast<GLshort>(array.stride);
    case GL_VERTEX_ATTRIB_ARRAY_POINTER: return array.pointer;
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING: return binding_of(slot).buffer;
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR: return binding_of(slot).divisor;
    case GL_VERTEX_ATTRIB_BINDING: return array.other_binding.value_or(slot) - first_generic;
    case GL_VERTEX_BINDING_OFFSET: return array.offset;
    case GL_VERTEX_BINDING_STRIDE: return array.step;
    default: return std::nullopt;
  }
}

bool StrictArrays::take_question(const StrictCall& call) {
  const auto give = [&call](std::optional<std::int64_t> value, bool is_wide) {
    void* room = call.at<void*>(call.arguments.size() - 1);
    const std::int64_t bits = value.value_or(0);
    std::memcpy(room, &bits, is_wide ? 8 : 4);
    return true;
  };
  const auto of_generic = [&](GLuint index, GLenum pname) {
    return index < set_count ? array_value(first_generic + index, pname) : std::nullopt;
  };
  if (call.name == "GetPointerv") return give(answer(call.at(0)), true);
  if (call.name == "GetVertexAttribiv") return give(of_generic(call.at(0), call.at(1)), false);
  if (call.name == "GetVertexAttribPointerv") return give(of_generic(call.at(0), call.at(1)), true);
  if (call.name == "GetIntegeri_v") return give(of_generic(call.at(1), call.at(0)), false);
  if (call.name == "GetInteger64i_v") return give(of_generic(call.at(1), call.at(0)), true);
  return false;
}

void StrictArrays::draw(const StrictCall& call, bool is_on_cpu) {
  if (call.name == "ArrayElement") return read_element(call.at(0), true);
  if (call.mentions("Indirect")) return draw_indirect(call);
  if (call.mentions("TransformFeedback")) return require(!has_client_arrays(), "reads any part of a client array");
  const bool is_multi = call.name.starts_with("Multi");
  const GLsizei parts = is_multi ? call.integer("drawcount", call.integer("primcount")) : 1;
  const GLsizei instances = is_multi ? 1 : call.integer("instancecount", call.integer("primcount", 1));
  if (instances <= 0) return;
  for (GLsizei part = 0; part < parts; ++part) draw_part(call, part, is_on_cpu);
  if (is_multi || call.integer("count") <= 0 || is_on_cpu) return;
  read_element(std::int64_t{static_cast<GLuint>(call.integer("baseinstance"))} + instances - 1, false, true);
}

void StrictArrays::draw_part(const StrictCall& call, std::size_t part, bool is_on_cpu) {
  const auto value = [&]<typename T>(std::string_view name, T otherwise) {
    const auto found = call.find(name);
    if (!found) return otherwise;
    return call.name.starts_with("Multi") ? read_at<T>(*found + part * sizeof(T)) : from_bits<T>(*found);
  };
  const GLsizei count = value("count", 0);
  const GLint base = value("basevertex", 0);
  if (count <= 0) return;
  if (!call.find("indices")) {
    const GLint first = value("first", value("start", 0));
    for (const std::int64_t position : {0, count - 1}) read_element(first + position, is_on_cpu);
    return;
  }
  if (call.find("end")) {
    const auto [start, end] = std::pair(value("start", 0U), value("end", 0U));
    if (end < start) return;
    // As a driver that copies the range does.
    for (const std::int64_t index : {start, end}) {
      if (index + base >= 0 && index_size(call.integer("type")) > 0 && has_client_arrays())
        read_element(index + base, false);
    }
  }
  draw_elements(value("indices", std::uintptr_t{0}), call.integer("type"), count, base, is_on_cpu);
}

void StrictArrays::draw_indirect(const StrictCall& call) {
  const bool is_indexed = call.mentions("Elements");
  const int size = is_indexed ? 20 : 16;
  const GLsizei count = call.find("maxdrawcount") ? 0 : call.integer("drawcount", call.integer("primcount", 1));
  const GLsizei stride = call.integer("stride");
  if (stride < 0 || (is_indexed && object().indices == 0)) return;
  std::uintptr_t commands = *call.find("indirect");
  if (const GLuint buffer = bound(GL_DRAW_INDIRECT_BUFFER)) {
    const std::vector<std::byte>& bytes = buffers_[buffer];
    if (commands > bytes.size() || commands + strided_size(count, stride, size) > bytes.size()) return;
    commands += reinterpret_cast<std::uintptr_t>(bytes.data());
  }
  for (GLsizei index = 0; index<count; ++index, commands += stride> 0 ? stride : size) {
    const auto fields = read_at<std::array<GLuint, 4>>(commands);
    if (fields[0] == 0 || fields[1] == 0) continue;
    const GLenum type = call.integer("type");
    if (is_indexed) {
      draw_elements(std::uintptr_t{fields[2]} * index_size(type), type, fields[0], static_cast<GLint>(fields[3]),
                    false);
    } else {
      read_element(std::int64_t{fields[2]} + fields[0] - 1, false);
    }
  }
}

void StrictArrays::draw_elements(std::uintptr_t indices, GLenum type, std::int64_t count, GLint base, bool is_on_cpu) {
  const std::size_t size = index_size(type);
  if (size == 0) return;
  if (object().indices != 0) {
    if (!is_on_cpu && !has_client_arrays()) return;
    const std::vector<std::byte>& bytes = buffers_[object().indices];
    require(indices <= bytes.size() && count * size <= bytes.size() - indices, "reads indices past their buffer");
    indices += reinterpret_cast<std::uintptr_t>(bytes.data());
  }
  GLuint lowest = ~GLuint{0};
  GLuint highest = 0;
  for (std::int64_t position = 0; position < count; ++position) {
    GLuint index = 0;
    std::memcpy(&index, reinterpret_cast<const void*>(indices + position * size), size);
    lowest = std::min(lowest, index);
    highest = std::max(highest, index);
  }
  for (const std::int64_t index : {lowest, highest}) read_element(index + base, is_on_cpu);
}

bool StrictArrays::has_client_arrays() {
  return std::ranges::any_of(object().arrays, [this](const auto& entry) {
    return entry.second.is_enabled && binding_of(entry.first).buffer == 0;
  });
}

void StrictArrays::read_element(std::int64_t element, bool is_on_cpu, bool is_instance) {
  for (const auto& [slot, array] : object().arrays) {
    const Array& binding = binding_of(slot);
    if (!array.is_enabled || (!is_on_cpu && is_instance != (binding.divisor > 0))) continue;
    const std::int64_t size = attribute_size(array.size, array.type);
    const std::int64_t offset = element * binding.step;
    if (binding.buffer == 0) {
      require(offset >= 0 && offset + size <= static_cast<std::int64_t>(limits::client_array_bytes),
              "reads outside a client array");
      touch(array.pointer + offset, size);
    } else if (is_on_cpu) {
      const std::size_t whole = buffers_[binding.buffer].size();
      require(offset >= 0 && binding.offset <= whole && binding.offset + offset + size <= whole,
              "reads an element past its buffer");
    }
  }
}

}  // namespace glreel::test
