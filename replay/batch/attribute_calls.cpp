#include "replay/batch/attribute_calls.h"

#include <optional>

#include "schema/families.h"

namespace glreel::replay {
namespace {

std::optional<ArraySlot> slot_of(Family family) {
  switch (family) {
    case Family::vertex: return ArraySlot::vertex;
    case Family::normal: return ArraySlot::normal;
    case Family::color: return ArraySlot::color;
    case Family::secondary_color: return ArraySlot::secondary_color;
    case Family::fog_coordinate: return ArraySlot::fog_coordinate;
    case Family::texture_coordinate:
    case Family::unit_texture_coordinate: return ArraySlot::first_texture;
    default: return std::nullopt;
  }
}

/// `type` is the letter after the size in the command's name. It tells fixed point and half floats from integers.
bool is_convertible(ArraySlot slot, Scalar scalar, char type) {
  if (type == 'f' || type == 'd') return true;
  if (slot == ArraySlot::color || slot == ArraySlot::secondary_color) return scalar == Scalar::u8;
  return slot != ArraySlot::normal && (type == 's' || type == 'i');
}

AttributeForm form_of(Command command) {
  const auto slot = slot_of(family_of(command));
  if (!slot || !has_trait(command, trait::supported)) return {};
  const std::string_view name = name_of(command);
  // Only glFogCoord has no size in its name.
  const bool has_size = *slot != ArraySlot::fog_coordinate;
  const std::size_t type = has_size ? name.find_first_of("1234") + 1 : std::string_view("glFogCoord").size();
  const ParamInfo& last = info_of(command).params.back();
  if (name.find('P') != std::string_view::npos || !is_convertible(*slot, last.scalar, name[type])) return {};

  AttributeForm form;
  form.attribute = number(*slot);
  form.size = has_size ? name[type - 1] - '0' : 1;
  form.scalar = last.scalar;
  if (last.scalar == Scalar::u8) form.aspects = aspect::byte_colors;
  if (last.scalar == Scalar::f64) form.aspects = aspect::doubles;
  form.names_unit = family_of(command) == Family::unit_texture_coordinate;
  const bool has_payload = last.shape != Shape::value;
  form.first_word = 1 + (form.names_unit ? 1 : 0) + (has_payload ? 1 : 0);
  form.step = has_payload ? size_of(last.scalar) : words_for(size_of(last.scalar)) * sizeof(Word);
  const std::size_t bytes = std::size_t{form.size} * form.step;
  form.payload_size = has_payload ? bytes : 0;
  form.header = call_header(number(command), form.first_word - 1 + words_for(bytes));
  return form;
}

}  // namespace

std::span<const AttributeForm> attribute_forms() {
  static const std::vector<AttributeForm> forms = [] {
    std::vector<AttributeForm> all(command_count);
    for (unsigned command = 0; command < command_count; ++command)
      all[command] = form_of(static_cast<Command>(command));
    return all;
  }();
  return forms;
}

}  // namespace glreel::replay
