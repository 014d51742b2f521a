// Commands by what they do, as schema/generator/families.py sorts them.
#pragma once

#include "schema/command_info.h"
#include "schema/family_ids.h"

namespace glreel {

extern const std::array<Family, command_count> families;

inline Family family_of(Command command) { return families[number(command)]; }

constexpr bool is_among(Family family, Family first, Family last) { return family >= first && family <= last; }
constexpr bool sets_current_value(Family family) { return is_among(family, Family::color, Family::material); }
/// GL refuses all other commands between glBegin and glEnd.
constexpr bool fits_in_block(Family family) { return family <= Family::end || family == Family::call_lists; }
constexpr bool paints(Family family) { return is_among(family, Family::begin, Family::blit); }
constexpr bool reads_framebuffer(Family family) {
  return is_among(family, Family::blit, Family::copy_texture_part) || family == Family::copy_pixels ||
         family == Family::accumulate;
}
constexpr bool changes_texture(Family family) {
  return is_among(family, Family::copy_texture, Family::generate_mipmap);
}
constexpr bool changes_buffer(Family family) { return is_among(family, Family::buffer_data, Family::buffer_copy); }
/// If such a call fails, later calls mean other objects than they seem to.
constexpr bool selects(Family family) {
  return is_among(family, Family::active_texture, Family::scissor) || family == Family::attach ||
         family == Family::draw_buffers;
}
constexpr bool changes_matrix(Family family) { return is_among(family, Family::push_matrix, Family::multiply_matrix); }
constexpr bool changes_no_picture(Family family) { return is_among(family, Family::push_group, Family::remark); }

}  // namespace glreel
