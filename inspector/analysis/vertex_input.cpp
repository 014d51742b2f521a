#include "inspector/analysis/vertex_input.h"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "driver/buffers.h"
#include "driver/queries.h"
#include "schema/arguments.h"
#include "schema/families.h"
#include "schema/limits.h"

namespace glreel::analysis {
namespace {

constexpr glm::vec4 unset = {0, 0, 0, 1};

struct Encoding {
  GLenum type = GL_FLOAT;
  GLint components = 4;  // or GL_BGRA
  bool is_normalized = false;
};

constexpr std::array<std::pair<GLenum, Scalar>, 8> plain_types = {{{GL_FLOAT, Scalar::f32},
                                                                   {GL_DOUBLE, Scalar::f64},
                                                                   {GL_UNSIGNED_BYTE, Scalar::u8},
                                                                   {GL_BYTE, Scalar::i8},
                                                                   {GL_SHORT, Scalar::i16},
                                                                   {GL_UNSIGNED_SHORT, Scalar::u16},
                                                                   {GL_INT, Scalar::i32},
                                                                   {GL_UNSIGNED_INT, Scalar::u32}}};

float decode_component(const Encoding& encoding, const std::byte* bytes, std::size_t index) {
  if (encoding.type == GL_HALF_FLOAT)
    return glm::unpackHalf1x16(static_cast<std::uint16_t>(read_number(Scalar::u16, bytes + 2 * index)));
  if (encoding.type == GL_FIXED) return static_cast<float>(read_number(Scalar::i32, bytes + 4 * index) / 65536);
  const auto* known = std::ranges::find(plain_types, encoding.type, &std::pair<GLenum, Scalar>::first);
  if (known == plain_types.end()) return 0;
  const Scalar scalar = known->second;
  const double value = read_number(scalar, bytes + size_of(scalar) * index);
  if (!encoding.is_normalized || scalar == Scalar::f32 || scalar == Scalar::f64) return static_cast<float>(value);
  const bool is_signed = scalar == Scalar::i8 || scalar == Scalar::i16 || scalar == Scalar::i32;
  return static_cast<float>(
      std::max(value / (std::ldexp(1, static_cast<int>(8 * size_of(scalar)) - (is_signed ? 1 : 0)) - 1), -1.0));
}

glm::vec4 decode(const Encoding& encoding, const std::byte* bytes) {
  glm::vec4 value = unset;
  const int count = encoding.components == GL_BGRA ? 4 : std::clamp(encoding.components, 1, 4);
  const bool is_signed = encoding.type == GL_INT_2_10_10_10_REV;
  if (encoding.type == GL_FLOAT) {
    std::memcpy(glm::value_ptr(value), bytes, count * sizeof(float));
  } else if (encoding.type == GL_UNSIGNED_INT_10F_11F_11F_REV) {
    value = {glm::unpackF2x11_1x10(static_cast<Word>(read_number(Scalar::u32, bytes))), 1};
  } else if (is_signed || encoding.type == GL_UNSIGNED_INT_2_10_10_10_REV) {
    const auto word = static_cast<Word>(read_number(Scalar::u32, bytes));
    const glm::vec4 whole = is_signed ? glm::vec4(glm::unpackI3x10_1x2(word)) : glm::vec4(glm::unpackU3x10_1x2(word));
    const glm::vec4 fraction = is_signed ? glm::unpackSnorm3x10_1x2(word) : glm::unpackUnorm3x10_1x2(word);
    for (int index = 0; index < count; ++index) value[index] = encoding.is_normalized ? fraction[index] : whole[index];
  } else {
    for (int index = 0; index < count; ++index) value[index] = decode_component(encoding, bytes, index);
  }
  if (encoding.components == GL_BGRA) std::swap(value.r, value.b);
  return value;
}

/// How a command such as glColor3ubv gives its value.
struct CallLayout {
  Encoding encoding;
  std::size_t first = 0;  // of the arguments that hold it
  bool is_packed = false;
};

CallLayout layout_of(Command command) {
  const std::string_view name = name_of(command);
  const auto params = info_of(command).params;
  const Family family = family_of(command);
  const std::size_t digit = name.find_first_of("1234");
  CallLayout layout{{GL_FLOAT, digit == std::string_view::npos ? 1 : name[digit] - '0',
                     family == Family::color || family == Family::secondary_color || family == Family::normal},
                    family >= Family::unit_texture_coordinate ? 1U : 0U};
  const std::string_view suffix = digit == std::string_view::npos ? "" : name.substr(digit + 1);
  layout.is_packed = digit != std::string_view::npos && name[digit - 1] == 'P';
  layout.encoding.is_normalized |= suffix.starts_with('N');
  if (layout.is_packed) layout.first = params.size() - 1;
  const auto* plain = std::ranges::find(plain_types, params[layout.first].scalar, &std::pair<GLenum, Scalar>::second);
  if (plain != plain_types.end()) layout.encoding.type = plain->first;
  if (suffix.starts_with('h')) layout.encoding.type = GL_HALF_FLOAT;
  if (suffix.starts_with('x')) layout.encoding.type = GL_FIXED;
  return layout;
}

/// ArraySlot::none for a call that gives no vertex attribute.
ArraySlot slot_set_by(Call call) {
  switch (family_of(call.command())) {
    case Family::vertex: return ArraySlot::vertex;
    case Family::color: return ArraySlot::color;
    case Family::secondary_color: return ArraySlot::secondary_color;
    case Family::normal: return ArraySlot::normal;
    case Family::texture_coordinate: return ArraySlot::first_texture;
    case Family::unit_texture_coordinate: return texture_slot(first_word(call) - GL_TEXTURE0);
    case Family::generic_attribute: return first_word(call) == 0 ? ArraySlot::vertex : generic_slot(first_word(call));
    default: return ArraySlot::none;
  }
}

glm::vec4 current_value(const driver::Features& features, ArraySlot slot) {
  glm::vec4 value = unset;
  driver::StateChanges changes;
  if (slot > ArraySlot::first_generic || (slot == ArraySlot::first_generic && !features.has_fixed_function)) {
    gl::GetVertexAttribfv(number(slot) - number(ArraySlot::first_generic), GL_CURRENT_VERTEX_ATTRIB,
                          glm::value_ptr(value));
  } else if (slot >= ArraySlot::first_texture && slot < ArraySlot::first_generic) {
    changes.set_integer(GL_ACTIVE_TEXTURE,
                        static_cast<GLint>(GL_TEXTURE0 + number(slot) - number(ArraySlot::first_texture)),
                        gl::ActiveTexture);
    gl::GetFloatv(GL_CURRENT_TEXTURE_COORDS, glm::value_ptr(value));
  } else if (slot != ArraySlot::vertex) {
    const GLenum pname = slot == ArraySlot::normal
                             ? GL_CURRENT_NORMAL
                             : (slot == ArraySlot::color ? GL_CURRENT_COLOR : GL_CURRENT_SECONDARY_COLOR);
    gl::GetFloatv(pname, glm::value_ptr(value));
  }
  return value;
}

std::optional<driver::ArrayState> find_array(replay::Player& player, const Draw& draw, ArraySlot slot) {
  const auto find = [&](ArraySlot which) { return array_of(player, draw, which); };
  const bool is_position = slot == ArraySlot::vertex || slot == ArraySlot::first_generic;
  if (!is_position) return find(slot);
  const auto generic = find(ArraySlot::first_generic);
  return generic ? generic : find(ArraySlot::vertex);
}

/// The elements of one array that a draw reads.
class ArrayReader {
 public:
  ArrayReader(const driver::Features& features, const driver::ArrayState& array, driver::ElementRange elements)
      : encoding_{array.type, array.components,
                  array.is_normalized || array.slot == ArraySlot::color || array.slot == ArraySlot::normal ||
                      array.slot == ArraySlot::secondary_color},
        first_(elements.first),
        step_(array.step()),
        size_(array.element_size()) {
    driver::ArrayState undivided = array;
    undivided.divisor = 0;
    const auto [offset, size] = driver::bytes_read(undivided, elements, 1, 0);
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(array.pointer) + offset;
    if (array.buffer != 0) {
      bytes_ = copy_ = driver::read_named_buffer(features, array.buffer, start, size);
    } else if (array.pointer && offset + size <= static_cast<std::int64_t>(limits::client_array_bytes)) {
      bytes_ = {reinterpret_cast<const std::byte*>(start), static_cast<std::size_t>(size)};
    }
  }

  [[nodiscard]] glm::vec4 at(std::int64_t element) const {
    const std::int64_t offset = (element - first_) * step_;
    return offset >= 0 && size_ > 0 && offset + size_ <= std::ssize(bytes_) ? decode(encoding_, &bytes_[offset])
                                                                            : unset;
  }

 private:
  Encoding encoding_;
  std::int64_t first_;
  int step_;
  int size_;
  std::vector<std::byte> copy_;
  Bytes bytes_;
};

bool has_array_elements(const Draw& draw) {
  for (const Call call : draw.calls.calls()) {  // NOLINT(readability-use-anyofallof): Calls is no std range
    if (family_of(call.command()) == Family::array_element) return true;
  }
  return false;
}

std::vector<glm::vec4> read_from_block(replay::Player& player, const Draw& draw, ArraySlot slot) {
  if (slot == ArraySlot::first_generic) slot = ArraySlot::vertex;
  std::vector<glm::vec4> values;
  values.reserve(draw.summary.vertices);
  glm::vec4 value = current_value(player.features(), slot);
  std::optional<std::optional<driver::ArrayState>> array;
  for (const Call call : draw.calls.calls()) {
    if (slot_set_by(call) == slot) value = value_of(call);
    if (call.command() == Command::clientArrays) player.execute(call);
    if (family_of(call.command()) == Family::array_element) {
      if (!array) array = find_array(player, draw, slot);
      const auto element = static_cast<GLint>(first_word(call));
      const bool is_held = !draw.geometry.arrays || draw.geometry.arrays->holds(element);
      if (*array && is_held) value = ArrayReader(player.features(), **array, {element, element}).at(element);
    }
    if (adds_vertex(call)) values.push_back(value);
  }
  return values;
}

}  // namespace

glm::vec4 value_of(Call call) {
  static const std::vector<CallLayout> layouts = [] {
    std::vector<CallLayout> all(command_count);
    for (unsigned id = 0; id < command_count; ++id) {
      const auto command = static_cast<Command>(id);
      const Family family = family_of(command);
      if (has_trait(command, trait::supported) && (family == Family::vertex || sets_current_value(family)))
        all[id] = layout_of(command);
    }
    return all;
  }();
  const CallLayout& layout = layouts[number(call.command())];
  const auto params = info_of(call.command()).params;
  Encoding encoding = layout.encoding;
  std::array<std::byte, 4 * sizeof(double)> joined{};
  std::size_t size = 0;
  ArgumentReader reader(call);
  for (std::size_t index = 0; index < params.size(); ++index) {
    const Bytes bytes = reader.argument(params[index]).bytes;
    if (index < layout.first || bytes.size() > joined.size() - size) continue;
    std::ranges::copy(bytes, joined.begin() + static_cast<std::ptrdiff_t>(size));
    size += bytes.size();
  }
  if (layout.is_packed) {
    encoding.type = Arguments(call).integer("type");
    encoding.is_normalized |= Arguments(call).integer("normalized") != 0;
  }
  return decode(encoding, joined.data());
}

std::vector<glm::vec4> read_vertex_input(replay::Player& player, const Draw& draw, ArraySlot slot, GLsizei instance) {
  const Geometry& geometry = draw.geometry;
  if (geometry.is_opaque || geometry.is_evaluated || draw.summary.vertices > limits::analysed_vertices) return {};
  if (draw.summary.function == Command::glBegin) return read_from_block(player, draw, slot);
  const bool is_rectangle = has_trait(draw.summary.function, trait::rectangle);
  if (is_rectangle && (slot == ArraySlot::vertex || slot == ArraySlot::first_generic))
    return rectangle_corners(draw.calls.front());
  const auto array = is_rectangle ? std::nullopt : find_array(player, draw, slot);
  std::vector<glm::vec4> values;
  if (!array || array->divisor > 0) {
    const std::int64_t element = array ? geometry.base_instance + instance / array->divisor : 0;
    values.assign(draw.summary.vertices, array ? ArrayReader(player.features(), *array, {element, element}).at(element)
                                               : current_value(player.features(), slot));
    return values;
  }
  const ArrayReader reader(player.features(), *array, geometry.elements());
  values.reserve(draw.summary.vertices);
  for (const driver::VertexRun& run : geometry.runs) {
    for (std::uint32_t position = 0; position < run.count; ++position)
      values.push_back(reader.at(run.element(position)));
  }
  return values;
}

bool is_given_per_draw(replay::Player& player, const Draw& draw, ArraySlot slot) {
  if (has_trait(draw.summary.function, trait::rectangle)) return false;
  if (draw.summary.function == Command::glBegin) {
    for (const Call call : draw.calls.calls()) {
      if (slot_set_by(call) == slot) return true;
    }
    if (!has_array_elements(draw)) return false;
  }
  return find_array(player, draw, slot).has_value();
}

}  // namespace glreel::analysis
