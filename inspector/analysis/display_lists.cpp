#include "inspector/analysis/display_lists.h"

#include "schema/sizes.h"

namespace glreel::analysis {
namespace {

template <typename T>
GLuint read_as(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  if constexpr (std::is_floating_point_v<T>) value = std::abs(value) < 2e9F ? value : 0;
  return static_cast<GLuint>(static_cast<std::int64_t>(value));
}

GLuint list_offset(GLenum type, Bytes bytes) {
  switch (type) {
    case GL_BYTE: return read_as<GLbyte>(bytes.data());
    case GL_SHORT: return read_as<GLshort>(bytes.data());
    case GL_UNSIGNED_SHORT: return read_as<GLushort>(bytes.data());
    case GL_INT:
    case GL_UNSIGNED_INT: return read_as<GLuint>(bytes.data());
    case GL_FLOAT: return read_as<GLfloat>(bytes.data());
    default: break;
  }
  GLuint offset = 0;
  for (const std::byte byte : bytes) offset = offset << 8 | std::to_integer<GLuint>(byte);
  return offset;
}

}  // namespace

GLuint DisplayLists::open_list() const {
  const auto found = open_.find(player_.stage().binding().context.get());
  return found == open_.end() ? 0 : found->second.name;
}

std::shared_ptr<const DisplayList> DisplayLists::find(GLuint name) const {
  const auto found = lists_.find({share_group(), name});
  return found == lists_.end() ? nullptr : found->second;
}

std::vector<GLuint> DisplayLists::called_by(Call call, GLuint base) {
  ArgumentReader reader(call);
  const auto name_or_count = reader.value<GLuint>();
  if (call.command() == Command::glCallList) return {name_or_count};
  const auto type = reader.value<GLenum>();
  const std::size_t size = list_names_size(1, type);
  std::vector<GLuint> names;
  for (Bytes rest = reader.payload().bytes; size > 0 && rest.size() >= size; rest = rest.subspan(size)) {
    names.push_back(base + list_offset(type, rest.first(size)));
  }
  return names;
}

void DisplayLists::update(Call call) {
  if (is_event(call.command())) return;
  const replay::Context* context = &player_.stage().context();
  const auto open = open_.find(context);
  if (call.command() == Command::glDeleteLists) {
    ArgumentReader reader(call);
    const auto first = reader.value<GLuint>();
    const auto count = reader.value<GLsizei>();
    if (count <= 0) return;
    const auto last = static_cast<GLuint>(std::min<std::uint64_t>(std::uint64_t{first} + count - 1, ~GLuint{0}));
    lists_.erase(lists_.lower_bound({share_group(), first}), lists_.upper_bound({share_group(), last}));
  } else if (open == open_.end()) {
    // The driver knows whether the call failed.
    const GLuint name = call.command() == Command::glNewList ? driver::get_integer(GL_LIST_INDEX) : 0;
    if (name != 0) open_[context].name = name;
  } else if (call.command() == Command::glEndList) {
    lists_[{share_group(), open->second.name}] = std::move(open->second.list);
    open_.erase(open);
  } else if (!has_trait(call.command(), trait::unlisted)) {
    compile(open->second, call);
  }
}

void DisplayLists::compile(OpenList& open, Call call) {
  DisplayList& list = *open.list;
  if (has_trait(call.command(), trait::array_draw)) {
    Geometry& geometry = list.geometries[list.call_count] = geometry_of(player_, call);
    driver::ElementRange elements;
    replay::visit_array_draw(player_, call,
                             [&](const ArrayDraw& draw) { elements = driver::vertex_range(player_.features(), draw); });
    geometry.arrays = std::make_shared<ListedArrays>(player_.features(), elements);
  } else if (call.command() == Command::glArrayElement || call.command() == Command::glArrayElementEXT) {
    open.block_elements.include(static_cast<GLint>(first_word(call)));
  } else if (call.command() == Command::glEnd && !open.block_elements.empty()) {
    // Not before, because GL may not be asked inside a block.
    list.geometries[list.call_count].arrays =
        std::make_shared<ListedArrays>(player_.features(), std::exchange(open.block_elements, {}));
  }
  list.calls.append(call);
  ++list.call_count;
}

}  // namespace glreel::analysis
