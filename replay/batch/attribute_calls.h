// Reads the calls that give a vertex or one of its attributes, converted to floats as immediate mode converts them.
// Signed and wide integers that GL would normalise are not among them: its versions disagree on how.
#pragma once

#include <cstring>
#include <span>

#include "replay/batch/batches.h"
#include "schema/command_info.h"

namespace glreel::replay {

/// How the calls of one command are laid out.
struct AttributeForm {
  static constexpr unsigned no_attribute = attribute_count;

  Word header = ~Word{0};  // which no call has, unless the command gives an attribute
  std::uint16_t aspects = 0;
  std::uint8_t attribute = 0;
  std::uint8_t size = 0;
  Scalar scalar = Scalar::f32;
  std::uint8_t first_word = 1;  // of the components
  std::uint8_t step = 0;        // from one to the next, in bytes
  std::uint8_t payload_size = 0;
  bool names_unit = false;

  /// no_attribute also for a call that is malformed, has a null pointer, or names a unit that may not exist.
  [[nodiscard]] unsigned attribute_in(const Word* call) const {
    if (*call != header || (payload_size != 0 && call[first_word - 1] != payload_size)) return no_attribute;
    if (!names_unit) return attribute;
    const ArraySlot slot = texture_slot(call[1] - GL_TEXTURE0);
    return slot == ArraySlot::none ? no_attribute : number(slot);
  }

  /// Only for a call that has an attribute.
  [[nodiscard]] [[gnu::always_inline]] AttributeValue value_in(const Word* call) const {
    const auto* bytes = reinterpret_cast<const std::byte*>(call + first_word);
    if (scalar == Scalar::f32) return read<float>(bytes, sizeof(float));
    if (scalar == Scalar::f64) return read<double>(bytes, sizeof(double));
    if (scalar == Scalar::u8) return read<std::uint8_t>(bytes, step, 255) / 255.0F;
    return scalar == Scalar::i16 ? read<std::int16_t>(bytes, step) : read<std::int32_t>(bytes, step);
  }

 private:
  template <typename T>
  [[gnu::always_inline]] AttributeValue read(const std::byte* bytes, std::size_t distance, float one = 1) const {
    const auto at = [=](std::size_t index) {
      T component;
      std::memcpy(&component, bytes + index * distance, sizeof component);
      return static_cast<float>(component);
    };
    if (size == 3) return AttributeValue{at(0), at(1), at(2), one};
    if (size == 4) return AttributeValue{at(0), at(1), at(2), at(3)};
    return AttributeValue{at(0), size == 2 ? at(1) : 0, 0, one};
  }
};

/// By the number of the command.
std::span<const AttributeForm> attribute_forms();

}  // namespace glreel::replay
