#include "schema/call_printer.h"

#include <fmt/compile.h>

#include <charconv>
#include <cmath>

#include "schema/descriptions.h"
#include "schema/enum_names.h"
#include "schema/json.h"
#include "schema/sizes.h"
#include "schema/text_buffer.h"

namespace glreel {
namespace {

constexpr std::size_t most_elements = 32;

/// As fmt's "{}" does, but without its detours for the commonest floats.
template <typename T>
char* write_number(char* out, T value) {
  if constexpr (std::is_floating_point_v<T>) {
    const T size = std::abs(value);
    // Up to here every whole number is a float, so its digits are the shortest that tell it.
    constexpr T largest_plain = 1 << 24;
    if ((size >= 1 || !std::signbit(value)) && size < largest_plain && value == static_cast<T>(static_cast<int>(value)))
      return write_number(out, static_cast<int>(value));
    constexpr std::size_t room = 28;
    if (size > T{0.001} && size < largest_plain)
      return std::to_chars(out, out + room, value, std::chars_format::fixed).ptr;
    return fmt::format_to(out, "{}", value);
  } else {
    return fmt::format_to(out, FMT_COMPILE("{}"), value);
  }
}

/// Prints the arguments of one call in order, since earlier ones say how to read later ones.
class ArgumentPrinter {
 public:
  ArgumentPrinter(fmt::memory_buffer& out, Call call, bool is_json, int margin)
      : out_(out), call_(call), reader_(call), is_json_(is_json), margin_(margin) {}

  [[gnu::always_inline]] void put(std::string_view text) { append(out_, text); }

  void print_next(const ParamInfo& param) {
    const Payload payload = reader_.argument(param);
    if (payload.kind == Payload::Kind::null) return put(is_json_ ? "null" : "NULL");
    if (payload.kind == Payload::Kind::address) return print_address(payload.address);
    switch (param.shape) {
      case Shape::value: return print_element(param, param.scalar, payload.bytes.data());
      case Shape::text: return print_text(payload.text());
      case Shape::texts: return print_texts(payload.texts());
      case Shape::bytes: return print_bytes(param, payload.bytes);
      default: return print_array(param, param.scalar, payload.bytes);
    }
  }

 private:
  /// What C writes bare and JSON in quotes.
  void print_symbol(std::string_view symbol) {
    if (is_json_) put("\"");
    put(symbol);
    if (is_json_) put("\"");
  }

  void print_address(std::uint64_t address) {
    // Small ones are offsets into a buffer, which people write in decimal.
    if (is_json_ || address < 1 << 24) return print_number(address);
    put(fmt::format("{:#x}", address));
  }

  template <typename T>
  void print_number(T value) {
    if (!std::isfinite(static_cast<double>(value))) return print_symbol(fmt::to_string(value));
    constexpr std::size_t longest = 32;
    out_.reserve(out_.size() + longest);
    out_.resize(write_number(out_.end(), value) - out_.data());
  }

  void print_enumerant(const ParamInfo& param, Word value) {
    if (std::string_view(param.name) == "pname") pname_ = value;
    if (std::string_view(param.name) == "type") type_ = value;
    if (const char* name = find_enum_name(value, param.enum_group)) return print_symbol(name);
    if (is_json_ || value < 0x100) return print_number(value);
    put(fmt::format("{:#x}", value));
  }

  template <typename T>
  void print_value(const ParamInfo& param, const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    if (param.notation == Notation::number) return print_number(value);
    const auto real = static_cast<double>(value);
    const bool is_word = real >= 0 && real <= 0xFFFFFFFF && real == std::floor(real);
    if (param.notation == Notation::hexadecimal && !is_json_) {
      return put(fmt::format("{:#x}", static_cast<std::uint64_t>(value)));
    }
    if (!is_word) return print_number(value);
    const auto word = static_cast<Word>(real);
    if (param.notation == Notation::boolean && word <= 1) {
      return put(is_json_ ? (word ? "true" : "false") : (word ? "GL_TRUE" : "GL_FALSE"));
    }
    if (param.notation == Notation::bits) return print_symbol(bit_names(word, param.enum_group));
    if (param.notation == Notation::enumerant || (param.notation == Notation::by_pname && takes_enumerant(pname_))) {
      return print_enumerant(param, word);
    }
    print_number(value);
  }

  void print_element(const ParamInfo& param, Scalar scalar, const std::byte* bytes) {
    switch (scalar) {
      case Scalar::i8: return print_value<std::int8_t>(param, bytes);
      case Scalar::u8: return print_value<std::uint8_t>(param, bytes);
      case Scalar::i16: return print_value<std::int16_t>(param, bytes);
      case Scalar::u16: return print_value<std::uint16_t>(param, bytes);
      case Scalar::i32: return print_value<std::int32_t>(param, bytes);
      case Scalar::u32: return print_value<std::uint32_t>(param, bytes);
      case Scalar::f32: return print_value<float>(param, bytes);
      case Scalar::i64: return print_value<std::int64_t>(param, bytes);
      case Scalar::u64: return print_value<std::uint64_t>(param, bytes);
      case Scalar::f64: return print_value<double>(param, bytes);
    }
  }

  void print_array(const ParamInfo& param, Scalar scalar, Bytes bytes) {
    const std::size_t count = bytes.size() / size_of(scalar);
    const std::size_t shown = is_json_ ? count : std::min(count, most_elements);
    put(is_json_ ? "[" : "{");
    for (std::size_t index = 0; index < shown; ++index) {
      if (index > 0) put(", ");
      print_element(param, scalar, &bytes[index * size_of(scalar)]);
    }
    if (shown < count) put(fmt::format(", ... {} more", count - shown));
    put(is_json_ ? "]" : "}");
  }

  void print_bytes(const ParamInfo& param, Bytes bytes) {
    const Command command = call_.command();
    if (command == Command::createContext) return print_description(unpack_description<fb::ContextT>(bytes));
    if (command == Command::createSurface) return print_description(unpack_description<fb::SurfaceT>(bytes));
    const bool is_one_draw = has_trait(command, trait::array_draw) && name_of(command)[2] == 'D';
    if (const int size = index_size(type_); size > 0 && (is_one_draw || command == Command::glCallLists)) {
      return print_array(param, size == 1 ? Scalar::u8 : (size == 2 ? Scalar::u16 : Scalar::u32), bytes);
    }
    put(is_json_ ? fmt::format(R"({{"bytes": {}}})", bytes.size()) : fmt::format("<{} bytes>", bytes.size()));
  }

  template <typename Description>
  void print_description(const Description& description) {
    print_text(fmt::format("{}: {}", description.id, to_string(description)));
  }

  void print_text(std::string_view text) {
    if (is_json_) return put(to_text(Json(text)));
    const bool has_lines = text.find('\n') < text.size() - 1;
    do {
      const std::size_t length = has_lines ? std::min(text.find('\n'), text.size() - 1) + 1 : text.size();
      if (has_lines) put(fmt::format("\n{:{}}", "", margin_ + 4));
      put(fmt::format("{:?}", text.substr(0, length)));
      text.remove_prefix(length);
    } while (!text.empty());
  }

  void print_texts(const std::vector<std::string_view>& texts) {
    put(is_json_ ? "[" : "{");
    for (const std::string_view& text : texts) {
      if (&text != texts.data()) put(", ");
      print_text(text);
    }
    put(is_json_ ? "]" : "}");
  }

  fmt::memory_buffer& out_;
  Call call_;
  ArgumentReader reader_;
  bool is_json_;
  int margin_;
  GLenum pname_ = GL_NONE;
  GLenum type_ = GL_NONE;
};

std::span<const ParamInfo> arguments_of(Command command) {
  const auto params = info_of(command).params;
  return params.first(params.size() - (has_trait(command, trait::returns) ? 1 : 0));
}

}  // namespace

void print_call(fmt::memory_buffer& out, Call call, int margin) {
  const Command command = call.command();
  ArgumentPrinter printer(out, call, false, margin);
  printer.put(name_of(command));
  printer.put("(");
  const auto arguments = arguments_of(command);
  for (const ParamInfo& param : arguments) {
    if (&param != arguments.data()) printer.put(", ");
    // Nobody knows the parameters of glreel's own events by heart.
    if (is_event(command)) {
      printer.put(param.name);
      printer.put(" = ");
    }
    printer.print_next(param);
  }
  printer.put(")");
  if (!has_trait(command, trait::returns)) return;
  printer.put(" = ");
  printer.print_next(info_of(command).params.back());
}

std::string to_string(Call call) {
  fmt::memory_buffer out;
  print_call(out, call);
  return fmt::to_string(out);
}

void print_call_as_json(fmt::memory_buffer& out, Call call) {
  const Command command = call.command();
  ArgumentPrinter printer(out, call, true, 0);
  printer.put(R"("function": ")");
  printer.put(name_of(command));
  printer.put(R"(", "arguments": {)");
  const auto arguments = arguments_of(command);
  for (const ParamInfo& param : arguments) {
    printer.put(&param != arguments.data() ? ", \"" : "\"");
    printer.put(param.name);
    printer.put("\": ");
    printer.print_next(param);
  }
  printer.put("}");
  if (!has_trait(command, trait::returns)) return;
  printer.put(R"(, "result": )");
  printer.print_next(info_of(command).params.back());
}

std::string escaped(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return quoted.substr(1, quoted.size() - 2);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

int Indentation::level_for(Command command) {
  // A program that never pops must not push its calls off the screen.
  constexpr int deepest = 32;
  switch (command) {
    case Command::glBegin:
    case Command::glNewList:
    case Command::glPushMatrix:
    case Command::glPushAttrib:
    case Command::glPushClientAttrib:
    case Command::glPushDebugGroup: return std::min(level_++, deepest);
    case Command::glEnd:
    case Command::glEndList:
    case Command::glPopMatrix:
    case Command::glPopAttrib:
    case Command::glPopClientAttrib:
    case Command::glPopDebugGroup: level_ = std::max(level_ - 1, 0); break;
    default:
      // Each frame starts at the margin, so that it looks the same wherever the printing began.
      if (ends_frame(command)) level_ = 0;
  }
  return std::min(level_, deepest);
}

}  // namespace glreel
