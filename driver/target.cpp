#include "driver/target.h"

#include "driver/errors.h"
#include "driver/gl_api.h"
#include "schema/limits.h"

namespace glreel::driver {
namespace {

GLenum depth_format_for(int bits, bool has_stencil, bool is_float) {
  if (bits == 0) return has_stencil ? GL_STENCIL_INDEX8 : GL_NONE;
  if (is_float) return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
  if (has_stencil) return GL_DEPTH24_STENCIL8;
  if (bits <= 16) return GL_DEPTH_COMPONENT16;
  return bits <= 24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32;
}

GLenum color_format_for(int red_bits, int alpha_bits) {
  if (red_bits > 8) return GL_RGBA32F;
  return alpha_bits > 0 ? GL_RGBA8 : GL_RGB8;
}

/// 0 if nothing is attached there.
GLint attached(GLenum attachment, GLenum pname) {
  GLint value = 0;
  if (attachment == GL_NONE) return 0;
  gl::GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &value);
  if (value == GL_NONE || (pname == GL_FRAMEBUFFER_ATTACHMENT_LAYERED && value != GL_TEXTURE)) return 0;
  gl::GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, pname, &value);
  return value;
}

}  // namespace

Target bound_target(const Features& features, GLuint framebuffer) {
  std::array<GLint, 4> viewport{};
  gl::GetIntegerv(GL_VIEWPORT, viewport.data());
  const auto side = [](GLint start, GLint size) {
    return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + size, 0, limits::surface_side));
  };
  Target target{framebuffer, static_cast<GLenum>(get_integer(GL_DRAW_BUFFER0)), side(viewport[0], viewport[2]),
                side(viewport[1], viewport[3])};
  const GLint red_bits = attached(target.color_buffer, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  if (red_bits == 0) target.color_buffer = GL_NONE;
  target.color_format = color_format_for(red_bits, attached(target.color_buffer, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE));
  target.depth_bits = attached(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  target.has_stencil = attached(GL_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
  target.depth_format =
      depth_format_for(target.depth_bits, target.has_stencil,
                       attached(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT);
  target.samples = get_integer(GL_SAMPLES);
  const GLenum any = target.color_buffer != GL_NONE ? target.color_buffer : GL_DEPTH_ATTACHMENT;
  target.is_simple = !features.since(32, 32) || attached(any, GL_FRAMEBUFFER_ATTACHMENT_LAYERED) == 0;
  for (GLint index = 1; index < get_integer(GL_MAX_DRAW_BUFFERS); ++index) {
    target.is_simple &= get_integer(GL_DRAW_BUFFER0 + index) == GL_NONE;
  }
  return target;
}

Target window_target(const fb::FormatT& format, unsigned width, unsigned height, GLenum color_buffer) {
  return {0,
          color_buffer,
          static_cast<int>(width),
          static_cast<int>(height),
          format.depth,
          format.samples,
          color_format_for(format.red, format.alpha),
          depth_format_for(format.depth, format.stencil > 0, false),
          format.stencil > 0,
          true};
}

void attach_storage(GLuint renderbuffer, GLenum attachment, const Target& like, int samples) {
  const bool is_color = attachment != GL_DEPTH_STENCIL_ATTACHMENT;
  if (!is_color && like.depth_bits == 0 && !like.has_stencil) return;
  if (!is_color && !like.has_stencil) attachment = GL_DEPTH_ATTACHMENT;
  if (!is_color && like.depth_bits == 0) attachment = GL_STENCIL_ATTACHMENT;
  StateChanges changes;
  changes.set_integer(GL_RENDERBUFFER_BINDING, static_cast<GLint>(renderbuffer),
                      [](GLint to) { gl::BindRenderbuffer(GL_RENDERBUFFER, to); });
  gl::RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, is_color ? like.color_format : like.depth_format,
                                     like.width, like.height);
  gl::FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

TargetCopy::TargetCopy(const Features& features, const Target& target, int samples)
    : features_(features), original_(target), copy_(target) {
  if (!features.since(30, 30)) return;
  allocate(samples);
  is_filled_ = blit(target, copy_);
}

void TargetCopy::allocate(int samples) {
  gl::GenFramebuffers(1, &copy_.framebuffer);
  objects_.on_undo([name = copy_.framebuffer] { gl::DeleteFramebuffers(1, &name); });
  StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, copy_.framebuffer);
  const auto attach = [&](GLenum attachment) {
    GLuint name = 0;
    gl::GenRenderbuffers(1, &name);
    objects_.on_undo([name] { gl::DeleteRenderbuffers(1, &name); });
    attach_storage(name, attachment, original_, samples);
  };
  if (original_.color_buffer != GL_NONE) attach(copy_.color_buffer = GL_COLOR_ATTACHMENT0);
  attach(GL_DEPTH_STENCIL_ATTACHMENT);
  copy_.samples = samples;
}

bool TargetCopy::restore() const { return is_filled_ && original_.is_simple && blit(copy_, original_); }

bool TargetCopy::blit(const Target& from, const Target& to) const {
  StateChanges changes;
  changes.bind_framebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
  if (from.color_buffer != GL_NONE)
    changes.set_read_buffer(features_.is_es && from.framebuffer == 0 ? GL_BACK : from.color_buffer);
  changes.set_enabled(GL_SCISSOR_TEST, false);
  changes.set_enabled(GL_RASTERIZER_DISCARD, false);
  if (!features_.is_es) changes.set_enabled(GL_FRAMEBUFFER_SRGB, false);
  const GLbitfield buffers = (from.color_buffer != GL_NONE ? GL_COLOR_BUFFER_BIT : 0) |
                             (from.depth_bits > 0 ? GL_DEPTH_BUFFER_BIT : 0) |
                             (original_.has_stencil ? GL_STENCIL_BUFFER_BIT : 0);
  const ErrorWatch watch(features_);
  // Mesa keeps a window upside down. A copy that is too needs no shader, which would round the depths.
  const bool flips = original_.is_window && original_.samples == 0;
  gl::BlitFramebuffer(0, 0, from.width, from.height, 0, flips ? from.height : 0, from.width, flips ? 0 : from.height,
                      buffers, GL_NEAREST);
  return !watch.has_error();
}

}  // namespace glreel::driver
