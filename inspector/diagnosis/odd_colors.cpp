#include "inspector/diagnosis/odd_colors.h"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "inspector/analysis/vertex_input.h"
#include "schema/arguments.h"
#include "schema/families.h"

namespace glreel::diagnosis {
namespace {

float level_of(glm::vec4 color) { return std::max({color.r, color.g, color.b}); }

/// Whole numbers run to the largest of their type.
std::optional<OddColor> find_odd_whole_color(Call call, Scalar scalar) {
  const bool is_signed = scalar == Scalar::i8 || scalar == Scalar::i16 || scalar == Scalar::i32;
  const auto largest =
      static_cast<float>(std::ldexp(1, static_cast<int>(8 * size_of(scalar)) - (is_signed ? 1 : 0)) - 1);
  const glm::vec4 seen = analysis::value_of(call);
  const glm::vec4 given = glm::round(seen * largest);
  if (level_of(given) == 1) return OddColor{seen, {glm::vec3(given), 1}};
  if (size_of(scalar) > 1 && level_of(given) > 1 && level_of(given) <= 255)
    return OddColor{seen, {glm::vec3(given) / 255.0F, 1}};
  if (given.a == 1 && level_of(given) > 1) return OddColor{seen, {glm::vec3(seen), 1}};
  const bool has_wrapped = scalar == Scalar::i8 && std::min({given.r, given.g, given.b}) < 0;
  return has_wrapped ? std::optional(OddColor{glm::max(seen, 0.0F), {glm::mod(glm::vec3(given), 256.0F) / 255.0F, 1}})
                     : std::nullopt;
}

std::optional<glm::vec4> real_color_in(Call call) {
  const Arguments arguments(call);
  const auto real = [](Word word) { return std::bit_cast<float>(word); };
  if (call.command() == Command::glClearColor)
    return glm::vec4(real(arguments[0]), real(arguments[1]), real(arguments[2]), 1);
  if (call.command() != Command::glMaterialfv && call.command() != Command::glLightfv) return std::nullopt;
  const std::vector<Word> words = arguments.words({"params"});
  const bool is_color = std::ranges::count(std::array<GLenum, 5>{GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION,
                                                                 GL_AMBIENT_AND_DIFFUSE},
                                           arguments[1]) > 0;
  return is_color && words.size() >= 3 ? std::optional(glm::vec4(real(words[0]), real(words[1]), real(words[2]), 1))
                                       : std::nullopt;
}

}  // namespace

bool OddColor::differs() const { return level_of(glm::abs(seen - meant)) > 0.1F || std::abs(seen.a - meant.a) > 0.5F; }

std::optional<OddColor> find_odd_color(glm::vec4 color) {
  // A bright light or a glow may be several times 1, but is then seldom a whole number in each channel.
  const glm::vec3 channels(color);
  if (!(level_of(color) >= 16 && level_of(color) <= 256) || glm::round(channels) != channels) return std::nullopt;
  return OddColor{{glm::clamp(channels, 0.0F, 1.0F), 1}, {channels / 255.0F, 1}};
}

std::optional<OddColor> find_odd_color(Call call) {
  if (family_of(call.command()) != Family::color) {
    const auto color = real_color_in(call);
    return color ? find_odd_color(*color) : std::nullopt;
  }
  const std::string_view name = name_of(call.command());
  const Scalar scalar = info_of(call.command()).params[0].scalar;
  if (scalar == Scalar::f32 || scalar == Scalar::f64) return find_odd_color(analysis::value_of(call));
  return name.find_first_of("xhP") == std::string_view::npos ? find_odd_whole_color(call, scalar) : std::nullopt;
}

}  // namespace glreel::diagnosis
