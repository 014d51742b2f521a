#include "replay/batch/vertex_pattern.h"

namespace glreel::replay {
namespace {

constexpr std::size_t most_calls = 8;
/// Every attribute is copied with four components. The next overwrites those that are too many.
constexpr std::size_t overhang = 4;

struct Copy {
  const void* from;
  std::size_t step;  // in bytes; 0 for a value that the calls do not set
  std::size_t floats;
};

}  // namespace

Repeats copy_repeats(std::span<const Word> model, const Word* end, const VertexFormat& format,
                     const AttributeValues& current, std::span<float> out) {
  const auto forms = attribute_forms();
  // The header of each call, and its unit and payload tag.
  std::array<std::size_t, 3 * most_calls> fixed_words{};
  std::size_t fixed_count = 0;
  std::array<const Word*, attribute_count> sources{};
  unsigned calls = 0;
  for (std::size_t at = 0; at < model.size(); at += words_in(model[at])) {
    const AttributeForm& form = forms[command_in(model[at])];
    const unsigned attribute = form.attribute_in(&model[at]);
    if (++calls > most_calls || form.scalar != Scalar::f32 || form.size != format[attribute]) return {};
    for (std::size_t word = 0; word < form.first_word; ++word) fixed_words[fixed_count++] = at + word;
    sources[attribute] = &model[at + form.first_word];
  }
  std::array<Copy, attribute_count> copies{};
  std::size_t copy_count = 0;
  std::size_t vertex_floats = 0;
  for (unsigned attribute = 0; attribute < attribute_count; ++attribute) {
    if (format[attribute] == 0) continue;
    copies[copy_count++] = sources[attribute] ? Copy{sources[attribute], model.size_bytes(), format[attribute]}
                                              : Copy{&current[attribute], 0, format[attribute]};
    vertex_floats += format[attribute];
  }

  const Word* next = model.data() + model.size();
  const auto fitting = [](std::size_t room, std::size_t each) {
    return room < overhang ? 0 : (room - overhang) / each;
  };
  const std::size_t most = std::min(fitting(end - next, model.size()), fitting(out.size(), vertex_floats));
  float* to = out.data();
  unsigned count = 0;
  for (; count < most; next += model.size()) {
    Word differences = 0;
    for (const std::size_t word : std::span(fixed_words).first(fixed_count)) differences |= next[word] ^ model[word];
    if (differences != 0) break;
    ++count;
    for (const Copy& copy : std::span(copies).first(copy_count)) {
      std::memcpy(to, static_cast<const std::byte*>(copy.from) + count * copy.step, sizeof(AttributeValue));
      to += copy.floats;
    }
  }
  const unsigned vertices = std::max(count, 1U) - 1;
  return {vertices, vertices * calls};
}

}  // namespace glreel::replay
