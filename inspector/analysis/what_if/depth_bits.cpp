#include "inspector/analysis/what_if/depth_bits.h"

#include "driver/gl_api.h"
#include "replay/targets.h"
#include "schema/arguments.h"
#include "schema/descriptions.h"
#include "schema/families.h"

namespace glreel::analysis {
namespace {

GLenum depth_only_format(int bits) {
  return bits == 16 ? GL_DEPTH_COMPONENT16 : (bits == 24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32F);
}

/// Nothing for a format that has no depth. With stencil there is none of 16 bits.
std::optional<std::pair<GLenum, GLenum>> format_and_type(GLenum asked, int bits) {
  if (asked == GL_DEPTH_STENCIL || asked == GL_DEPTH24_STENCIL8 || asked == GL_DEPTH32F_STENCIL8) {
    return bits > 24 ? std::pair(GL_DEPTH32F_STENCIL8, GL_FLOAT_32_UNSIGNED_INT_24_8_REV)
                     : std::pair(GL_DEPTH24_STENCIL8, GL_UNSIGNED_INT_24_8);
  }
  if (asked != GL_DEPTH_COMPONENT && asked != GL_DEPTH_COMPONENT32F &&
      (asked < GL_DEPTH_COMPONENT16 || asked > GL_DEPTH_COMPONENT32))
    return std::nullopt;
  return std::pair(depth_only_format(bits), bits > 24 ? GL_FLOAT : GL_UNSIGNED_INT);
}

template <typename Description>
Description with_bits(Call event, int bits, bool needs_stencil) {
  auto description = description_in<Description>(event);
  if (!description.format) return description;
  description.format->depth = bits;
  // Drivers have stencil only beside 24 bits.
  if (bits != 24 && !needs_stencil) description.format->stencil = 0;
  return description;
}

}  // namespace

bool execute_with_depth_bits(replay::Player& player, Call call, int bits, bool needs_stencil) {
  if (call.command() == Command::createContext)
    player.stage().create_context(with_bits<fb::ContextT>(call, bits, needs_stencil));
  if (call.command() == Command::createSurface)
    player.stage().create_surface(with_bits<fb::SurfaceT>(call, bits, needs_stencil));
  if (is_event(call.command()))
    return call.command() == Command::createContext || call.command() == Command::createSurface;
  const Family family = family_of(call.command());
  if (bits == 0 || (family != Family::renderbuffer_storage && family != Family::texture_image)) return false;
  const Arguments arguments(call);
  const auto format = format_and_type(arguments.integer("internalformat"), bits);
  if (!format || arguments.payload({"pixels"}).kind != Payload::Kind::null) return false;
  CallBuffer changed;
  changed.append(call);
  changed.word(*arguments.offset_of("internalformat")) = format->first;
  if (const auto type = arguments.offset_of("type")) changed.word(*type) = format->second;
  player.execute(changed.front());
  return true;
}

bool attach_missing_depth(replay::Player& player, int bits) {
  driver::Target target = replay::current_target(player.stage());
  if (bits == 0 || target.is_window || target.depth_bits > 0 || target.width == 0 || target.has_stencil) return false;
  target.depth_bits = bits;
  target.depth_format = depth_only_format(bits);
  GLuint renderbuffer = 0;
  gl::GenRenderbuffers(1, &renderbuffer);
  player.names(Namespace::renderbuffer).reserve(renderbuffer);
  driver::attach_storage(renderbuffer, GL_DEPTH_STENCIL_ATTACHMENT, target, target.samples);
  return true;
}

}  // namespace glreel::analysis
