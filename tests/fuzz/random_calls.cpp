#include "tests/fuzz/random_calls.h"

#include <map>
#include <sstream>

#include "schema/gl_types.h"
#include "tests/support/script.h"

namespace glreel::test {
namespace {

/// Those that make memory safety depend on state.
constexpr const char* favourite_names =
    "glBegin glEnd glArrayElement glVertex2f glColor3f glNewList glEndList glCallList glCallLists glListBase "
    "glDeleteLists glBindBuffer glBufferData glDeleteBuffers glBindVertexArray glDeleteVertexArrays glEnable "
    "glEnableClientState glDisableClientState glEnableVertexAttribArray glDisableVertexAttribArray glVertexPointer "
    "glColorPointer glTexCoordPointer glVertexAttribPointer glInterleavedArrays glClientActiveTexture "
    "glPushClientAttrib glPopClientAttrib glVertexAttribDivisor glVertexAttribBinding glBindVertexBuffer "
    "glEnableVertexArrayAttrib glVertexArrayVertexOffsetEXT glDrawArrays glDrawElements glDrawRangeElements "
    "glDrawRangeElementsBaseVertex glDrawArraysInstancedBaseInstance glMultiDrawArrays glMultiDrawElementsBaseVertex "
    "glDrawArraysIndirect glMultiDrawElementsIndirect glDrawTransformFeedback glPixelStorei glTexImage2D "
    "glTexSubImage3D glCompressedTexImage2D glDrawPixels glBitmap glReadPixels glGetPolygonStipple glPixelMapfv "
    "glRenderMode glClear glBindTexture glBindFramebuffer glFramebufferTexture2D glUseProgram swapBuffers "
    "clientArrays switchThread makeCurrent createContext";

/// A call's first byte chooses a favourite, a setup, or from this value on any command.
constexpr Word first_uncommon = 192;

const std::vector<Command>& favourites() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> found;
    std::istringstream names(favourite_names);
    for (std::string name; names >> name;) found.push_back(find_command(name).value());
    return found;
  }();
  return commands;
}

/// By the name of the parameter.
const std::map<std::string_view, Words>& enumerants() {
  static const Words arrays = {GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_NORMAL_ARRAY, 0, 1, 2, 3};
  static const std::map<std::string_view, Words> by_name = {
      {"array", arrays},
      {"cap", arrays},
      {"texture", {GL_TEXTURE0, GL_TEXTURE1, 0, 1, 2}},
      {"mode", {GL_TRIANGLES, GL_POINTS, GL_QUADS, GL_COMPILE, GL_COMPILE_AND_EXECUTE, GL_SELECT, GL_RENDER}},
      {"type", {GL_FLOAT, GL_UNSIGNED_INT, GL_UNSIGNED_SHORT, GL_UNSIGNED_BYTE, GL_DOUBLE, GL_BITMAP, GL_3_BYTES}},
      {"format", {GL_RGBA, GL_RGB, GL_RED, GL_DEPTH_COMPONENT, GL_COLOR_INDEX, GL_C4UB_V3F}},
      {"target",
       {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, GL_DRAW_INDIRECT_BUFFER,
        GL_TEXTURE_2D, GL_FRAMEBUFFER, GL_MAP1_VERTEX_3, GL_MAP2_VERTEX_3}},
      {"pname",
       {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
        GL_PACK_SKIP_PIXELS, GL_POSITION, GL_TEXTURE_MIN_FILTER, GL_COMPRESSED_TEXTURE_FORMATS}}};
  return by_name;
}

/// Gives zeros once the bytes are used up.
class Dice {
 public:
  explicit Dice(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  Word byte() { return rest_.empty() ? 0 : std::exchange(rest_, rest_.subspan(1)).front(); }
  Word bytes(int count) {
    Word value = 0;
    for (int index = 0; index < count; ++index) value |= byte() << 8 * index;
    return value;
  }

  /// Mostly small, or next to a power of two.
  Word number() {
    const Word kind = byte();
    if (kind < 160) return kind % 5;
    if (kind < 192) return kind - 160;
    if (kind < 224) return (Word{1} << (kind - 192)) - byte() % 2;
    return kind < 240 ? 223 - kind : bytes(4);
  }

 private:
  std::span<const std::uint8_t> rest_;
};

Words random_value(Dice& dice, const ParamInfo& param) {
  if (size_of(param.scalar) == 8) return {dice.number(), dice.byte() < 224 ? 0 : dice.number()};
  const auto known = enumerants().find(param.name);
  const Word choice = known == enumerants().end() ? 255 : dice.byte();
  return {choice < 224 ? known->second[choice % known->second.size()] : dice.number()};
}

Words random_payload(Dice& dice) {
  const Word kind = dice.byte();
  if (kind < 16) return {payload_tag::null};
  if (kind < 112) return {payload_tag::address, dice.number(), kind < 104 ? 0 : dice.number()};
  const Word size = kind < 240 ? 4 * (dice.byte() % 40) : dice.bytes(2) % 5000;
  Words pattern(1 + kind % 6);
  for (Word& each : pattern) each = dice.number();
  Words words = {size};
  for (std::size_t index = 0; index < words_for(size); ++index) words.push_back(pattern[index % pattern.size()]);
  return words;
}

Words random_call(Dice& dice, Word kind) {
  const Command command = kind < first_uncommon ? favourites()[kind % favourites().size()]
                                                : static_cast<Command>(dice.bytes(2) % command_count);
  if (!has_trait(command, trait::supported)) return call(Command::glFlush);
  if (command == Command::createContext) return Script::context_call(1 + dice.byte() % 3, 1 + dice.byte() % 3);
  Words arguments;
  for (const ParamInfo& param : info_of(command).params)
    arguments = arguments + (param.shape == Shape::value ? random_value(dice, param) : random_payload(dice));
  return call(command, arguments);
}

/// Calls that succeed together, which chance would seldom put in a row.
std::vector<Words> random_setup(Dice& dice, Word kind) {
  using enum Command;
  const auto filled = [&dice](GLenum target) {
    const Words content = {dice.number(), dice.number(), dice.number(), dice.number(), dice.number()};
    return std::vector{call(glBindBuffer, {target, 1 + dice.byte() % 4}),
                       call(glBufferData, Words{target, 20, 0} + Script::array(content) + Words{GL_STATIC_DRAW})};
  };
  const Word index = dice.byte() % 3;
  const Words pointer = {dice.number(), payload_tag::address, dice.number(), 0};  // after its stride
  switch (kind % 8) {
    case 0: return filled(GL_ARRAY_BUFFER);
    case 1: return filled(GL_ELEMENT_ARRAY_BUFFER);
    case 2: return filled(GL_DRAW_INDIRECT_BUFFER);
    case 3: return {call(glBindBuffer, {GL_ARRAY_BUFFER, 0})};
    case 4: return {call(glEnableClientState, {GL_VERTEX_ARRAY}), call(glVertexPointer, Words{2, GL_FLOAT} + pointer)};
    case 5:
      return {call(glEnableVertexAttribArray, {index}),
              call(glVertexAttribPointer, Words{index, 2, GL_FLOAT, GL_FALSE} + pointer)};
    case 6: return {call(glDrawArrays, {GL_POINTS, dice.number(), 1})};
    default:
      return {call(glDrawElements, {GL_POINTS, dice.number(), GL_UNSIGNED_INT, payload_tag::address, 4 * index, 0})};
  }
}

}  // namespace

std::vector<Words> random_calls(std::span<const std::uint8_t> bytes) {
  std::vector<Words> calls = Script::first_calls(24, 8);
  for (Dice dice(bytes); !dice.empty();) {
    const Word kind = dice.byte();
    const bool is_setup = kind >= 2 * favourites().size() && kind < first_uncommon;
    std::ranges::move(is_setup ? random_setup(dice, kind) : std::vector<Words>{random_call(dice, kind)},
                      std::back_inserter(calls));
  }
  return calls;
}

}  // namespace glreel::test
