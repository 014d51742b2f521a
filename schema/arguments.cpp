#include "schema/arguments.h"

#include <cmath>

#include "schema/sizes.h"

namespace glreel {
namespace {

template <typename T>
double read_as(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

Word list_offset(GLenum type, Bytes bytes) {
  const auto whole = [&](Scalar scalar) {
    const double value = read_number(scalar, bytes.data());
    return static_cast<Word>(std::abs(value) < 5e9 ? static_cast<std::int64_t>(value) : 0);
  };
  switch (type) {
    case GL_BYTE: return whole(Scalar::i8);
    case GL_SHORT: return whole(Scalar::i16);
    case GL_UNSIGNED_SHORT: return whole(Scalar::u16);
    case GL_INT:
    case GL_UNSIGNED_INT: return whole(Scalar::u32);
    case GL_FLOAT: return whole(Scalar::f32);
    default: break;
  }
  Word offset = 0;
  for (const std::byte byte : bytes) offset = offset << 8 | std::to_integer<Word>(byte);
  return offset;
}

}  // namespace

Word Arguments::operator[](std::size_t position) const {
  ArgumentReader reader(call_);
  for (const ParamInfo& param : info_of(call_.command()).params.first(position)) reader.skip(param);
  return reader.value<Word>();
}

Payload Arguments::payload(std::initializer_list<std::string_view> names) const {
  ArgumentReader reader(call_);
  for (const ParamInfo& param : info_of(call_.command()).params) {
    if (std::ranges::find(names, param.name) != names.end()) return reader.argument(param);
    reader.skip(param);
  }
  return {};
}

std::optional<Word> Arguments::find(std::initializer_list<std::string_view> names) const {
  const Bytes bytes = payload(names).bytes;
  if (bytes.empty()) return std::nullopt;
  Word value = 0;
  std::memcpy(&value, bytes.data(), std::min(bytes.size(), sizeof value));
  return value;
}

std::vector<Word> Arguments::words(std::initializer_list<std::string_view> names) const {
  const Bytes bytes = payload(names).bytes;
  const auto* first = reinterpret_cast<const Word*>(bytes.data());
  const std::size_t count = bytes.size() / sizeof(Word);
  return {first, first + count};
}

std::optional<std::size_t> Arguments::offset_of(std::string_view name) const {
  const Bytes bytes = payload({name}).bytes;
  if (bytes.empty()) return std::nullopt;
  return reinterpret_cast<const Word*>(bytes.data()) - call_.words;
}

double read_number(Scalar scalar, const std::byte* bytes) {
  switch (scalar) {
    case Scalar::i8: return read_as<std::int8_t>(bytes);
    case Scalar::u8: return read_as<std::uint8_t>(bytes);
    case Scalar::i16: return read_as<std::int16_t>(bytes);
    case Scalar::u16: return read_as<std::uint16_t>(bytes);
    case Scalar::i32: return read_as<std::int32_t>(bytes);
    case Scalar::u32: return read_as<std::uint32_t>(bytes);
    case Scalar::f32: return read_as<float>(bytes);
    case Scalar::i64: return read_as<std::int64_t>(bytes);
    case Scalar::u64: return read_as<std::uint64_t>(bytes);
    case Scalar::f64: break;
  }
  return read_as<double>(bytes);
}

Word buffers_cleared_by(Call call) {
  if (call.command() == Command::glClear) return first_word(call);
  switch (Arguments(call).integer("buffer")) {
    case GL_COLOR: return GL_COLOR_BUFFER_BIT;
    case GL_DEPTH: return GL_DEPTH_BUFFER_BIT;
    case GL_STENCIL: return GL_STENCIL_BUFFER_BIT;
    case GL_DEPTH_STENCIL: return GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    default: return 0;
  }
}

std::vector<Word> lists_called_by(Call call, Word base) {
  ArgumentReader reader(call);
  const auto name_or_count = reader.value<Word>();
  if (call.command() == Command::glCallList) return {name_or_count};
  const auto type = reader.value<GLenum>();
  const std::size_t size = list_names_size(1, type);
  std::vector<Word> names;
  for (Bytes rest = reader.payload().bytes; size > 0 && rest.size() >= size; rest = rest.subspan(size)) {
    names.push_back(base + list_offset(type, rest.first(size)));
  }
  return names;
}

}  // namespace glreel
