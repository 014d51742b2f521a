#include "schema/enum_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "schema/command_info.h"
#include "schema/gl_types.h"

namespace glreel {
namespace {

const char* find_in(unsigned group, std::uint32_t value) {
  const auto names = enum_groups[group];
  const auto found = std::ranges::lower_bound(names, value, {}, &EnumName::value);
  return found != names.end() && found->value == value ? found->name : nullptr;
}

}  // namespace

const char* find_enum_name(std::uint32_t value, unsigned group) {
  const char* name = find_in(group, value);
  return name ? name : find_in(0, value);
}

std::string bit_names(std::uint32_t bits, unsigned group) {
  if (bits == 0) return "0";
  if (group == 0) return fmt::format("{:#x}", bits);
  if (const char* whole = find_in(group, bits)) return whole;
  std::vector<std::string> parts;
  // From the highest bit, which gives the customary GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT.
  for (std::uint32_t bit = std::uint32_t{1} << 31; bit != 0; bit >>= 1) {
    const char* name = (bits & bit) != 0 ? find_in(group, bit) : nullptr;
    if (!name) continue;
    parts.emplace_back(name);
    bits &= ~bit;
  }
  if (bits != 0) parts.push_back(fmt::format("{:#x}", bits));
  return fmt::format("{}", fmt::join(parts, " | "));
}

const char* mode_name(std::uint32_t mode) {
  const char* name = find_in(info_of(Command::glBegin).params[0].enum_group, mode);
  return name ? name : "invalid mode";
}

bool takes_enumerant(std::uint32_t pname) {
  constexpr std::array<GLenum, 49> names = {GL_TEXTURE_MIN_FILTER,
                                            GL_TEXTURE_MAG_FILTER,
                                            GL_TEXTURE_WRAP_S,
                                            GL_TEXTURE_WRAP_T,
                                            GL_TEXTURE_WRAP_R,
                                            GL_TEXTURE_COMPARE_MODE,
                                            GL_TEXTURE_COMPARE_FUNC,
                                            GL_DEPTH_TEXTURE_MODE,
                                            GL_DEPTH_STENCIL_TEXTURE_MODE,
                                            GL_TEXTURE_SWIZZLE_R,
                                            GL_TEXTURE_SWIZZLE_G,
                                            GL_TEXTURE_SWIZZLE_B,
                                            GL_TEXTURE_SWIZZLE_A,
                                            GL_TEXTURE_SWIZZLE_RGBA,
                                            GL_TEXTURE_INTERNAL_FORMAT,
                                            GL_TEXTURE_ENV_MODE,
                                            GL_TEXTURE_GEN_MODE,
                                            GL_COMBINE_RGB,
                                            GL_COMBINE_ALPHA,
                                            GL_SRC0_RGB,
                                            GL_SRC1_RGB,
                                            GL_SRC2_RGB,
                                            GL_SRC0_ALPHA,
                                            GL_SRC1_ALPHA,
                                            GL_SRC2_ALPHA,
                                            GL_OPERAND0_RGB,
                                            GL_OPERAND1_RGB,
                                            GL_OPERAND2_RGB,
                                            GL_OPERAND0_ALPHA,
                                            GL_OPERAND1_ALPHA,
                                            GL_OPERAND2_ALPHA,
                                            GL_FOG_MODE,
                                            GL_FOG_COORD_SRC,
                                            GL_LIGHT_MODEL_COLOR_CONTROL,
                                            GL_POINT_SPRITE_COORD_ORIGIN,
                                            GL_MATRIX_MODE,
                                            GL_DEPTH_FUNC,
                                            GL_SHADE_MODEL,
                                            GL_FRONT_FACE,
                                            GL_CULL_FACE_MODE,
                                            GL_POLYGON_MODE,
                                            GL_DRAW_BUFFER,
                                            GL_READ_BUFFER,
                                            GL_ACTIVE_TEXTURE,
                                            GL_RENDER_MODE,
                                            GL_BLEND_SRC,
                                            GL_BLEND_DST,
                                            GL_ALPHA_TEST_FUNC,
                                            GL_SHADER_TYPE};
  return std::ranges::find(names, pname) != names.end();
}

}  // namespace glreel
