#include "tests/every_command/fake_driver.h"

#include <map>
#include <random>

#include "driver/dispatch.h"
#include "schema/gl_types.h"

namespace glreel::test {
namespace {

constexpr std::uint64_t the_sync = 0x5150;

FakeDriver& the_driver() {
  static FakeDriver driver;
  return driver;
}

void answer(GLenum pname, GLint* value) {
  if (pname == GL_MAX_TEXTURE_COORDS || pname == GL_MAX_VERTEX_ATTRIBS) *value = 8;
  if (pname == GL_SUBPIXEL_BITS || pname == GL_VERTEX_ARRAY_BINDING) *value = 0;
  if (pname == GL_CLIENT_ACTIVE_TEXTURE) *value = GL_TEXTURE0;
  for (const GLenum binding :
       {GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING,
        GL_PIXEL_UNPACK_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER_BINDING, GL_QUERY_BUFFER_BINDING}) {
    if (pname == binding) *value = the_driver().has_buffers_bound ? 1 : 0;
  }
}

/// Values that have to make sense, because the size of an argument depends on them.
std::optional<std::uint64_t> sensible_value(std::string_view command, std::string_view param) {
  static const std::map<std::string_view, std::uint64_t> by_name = {{"format", GL_RGB},    {"type", GL_UNSIGNED_SHORT},
                                                                    {"pname", GL_AMBIENT}, {"texunit", GL_TEXTURE1},
                                                                    {"stride", 20},        {"ustride", 4},
                                                                    {"vstride", 16},       {"sync", the_sync}};
  if (param == "target" && command.starts_with("glMap1")) return GL_MAP1_VERTEX_3;
  if (param == "target" && command.starts_with("glMap2")) return GL_MAP2_VERTEX_3;
  // The recorder adds read access where it is missing.
  if (param == "access" || param == "flags") return GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
  if (param == "buffer" && command.starts_with("glClear") && command.ends_with("v")) return GL_COLOR;
  return by_name.contains(param) ? std::optional(by_name.at(param)) : std::nullopt;
}

std::uint64_t pointer_for(std::string_view command, const ParamInfo& param, std::size_t position) {
  static const std::vector<std::uint32_t> noise = [] {
    std::vector<std::uint32_t> words(1 << 14);
    std::ranges::generate(words, std::mt19937(1));
    return words;
  }();
  static const std::array<const char*, 6> strings = {"one", "two\r\n", "", "four", "five", "six"};
  static const std::array<GLint, 6> lengths = {2, -1, 0, 4, -1, 1};
  static const std::array<GLsizei, 6> counts = {3, 0, 5, 1, 2, 4};
  static const std::array<const void*, 6> lists = {&noise[9], &noise[1], &noise[70], &noise[30], &noise[4], &noise[50]};
  const std::string_view name = param.name;
  if (param.shape == Shape::text) return to_bits("a name of some length");
  if (param.shape == Shape::texts) return to_bits(strings.data());
  if (param.shape == Shape::text_lengths) return to_bits(lengths.data());
  if (name == "ptr") return the_sync;
  if (command.starts_with("glMultiDraw") && name == "count") return to_bits(counts.data());
  if (command.starts_with("glMultiDraw") && name == "indices") return to_bits(lists.data());
  return to_bits(&noise[100 * position]);
}

}  // namespace

FakeDriver& install_fake_driver() {
  driver::set_resolver([](const char* name) { return fake_of(*find_command(name)).function(); });
  return the_driver() = {};
}

std::uint64_t report_call(Command command, const Arguments& arguments) {
  if (the_driver().on_call) the_driver().on_call(command, arguments);
  if (the_driver().stand_in) {
    if (const auto result = the_driver().stand_in(command, arguments)) return *result;
  } else if (command == Command::glGetIntegerv) {
    answer(arguments[0], from_bits<GLint*>(arguments[1]));
  } else if (command == Command::glGetBufferParameteri64v && arguments[1] == GL_BUFFER_SIZE) {
    *from_bits<GLint64*>(arguments[2]) = the_driver().has_buffers_bound ? 4096 : 0;
  }
  if (std::string_view(name_of(command)).starts_with("glGetString")) return to_bits("4.6 fake");
  return std::string_view(name_of(command)).starts_with("glFenceSync") ? the_sync : 0;
}

Arguments arguments_for(Command command) {
  std::mt19937_64 random(number(command));
  const auto params = info_of(command).params;
  Arguments arguments;
  for (const ParamInfo& param : params.first(params.size() - (has_trait(command, trait::returns) ? 1 : 0))) {
    if (param.shape != Shape::value) {
      arguments.push_back(pointer_for(name_of(command), param, arguments.size()));
    } else if (const auto sensible = sensible_value(name_of(command), param.name)) {
      arguments.push_back(*sensible);
    } else {
      // Any integer may be a count. Floats get any bits, NaNs among them.
      const bool may_count = param.scalar == Scalar::i32 || param.scalar == Scalar::u32 || param.scalar == Scalar::i64;
      arguments.push_back(may_count ? 1 + random() % 6 : random() >> (64 - 8 * size_of(param.scalar)));
    }
  }
  // The recorder knows nothing of these, so any bits will do.
  if (!has_trait(command, trait::supported)) arguments.assign(Lengths().size(), 0);
  return arguments;
}

}  // namespace glreel::test
