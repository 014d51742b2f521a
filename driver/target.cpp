#include "driver/target.h"

#include "driver/errors.h"
#include "driver/queries.h"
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

/// 0 by 0 if nothing is attached there, or the context cannot tell.
std::array<GLint, 2> attached_size(const Features& features, GLenum point) {
  std::array<GLint, 2> size{};
  const GLint name = attached(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
  if (name == 0) return size;
  StateChanges changes;
  if (attached(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER) {
    changes.set_integer(GL_RENDERBUFFER_BINDING, name, [](GLint to) { gl::BindRenderbuffer(GL_RENDERBUFFER, to); });
    gl::GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, size.data());
    gl::GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &size[1]);
    return size;
  }
  if (!features.has(Feature::texture_level_queries)) return size;
  // GL does not say what kind of texture it is, but refuses to bind it as another.
  constexpr std::array<GLenum, 9> kinds = {
      GL_TEXTURE_2D,        GL_TEXTURE_CUBE_MAP,       GL_TEXTURE_2D_MULTISAMPLE,
      GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_ARRAY,       GL_TEXTURE_3D,
      GL_TEXTURE_1D,        GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_2D_MULTISAMPLE_ARRAY};
  const GLint level = attached(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
  for (const GLenum kind : kinds) {
    const ErrorWatch watch(features);
    StateChanges bound;
    bound.bind_texture(kind, name);
    if (watch.has_error()) continue;
    const GLenum image = kind == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : kind;
    gl::GetTexLevelParameteriv(image, level, GL_TEXTURE_WIDTH, size.data());
    gl::GetTexLevelParameteriv(image, level, GL_TEXTURE_HEIGHT, &size[1]);
    break;
  }
  return size;
}

void prepare_blit(const Features& features, const Target& from, const Target& to, StateChanges& changes) {
  changes.bind_framebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
  if (from.color_buffer != GL_NONE) changes.set_read_buffer(from.read_buffer(features));
  changes.set_enabled(GL_SCISSOR_TEST, false);
  if (features.has(Feature::transform_feedback)) changes.set_enabled(GL_RASTERIZER_DISCARD, false);
  if (features.has(Feature::srgb_write_control)) changes.set_enabled(GL_FRAMEBUFFER_SRGB, false);
}

}  // namespace

Target Target::part(int left, int bottom, int columns, int rows) const {
  Target part = *this;
  part.x = left;
  part.y = bottom;
  part.width = columns;
  part.height = rows;
  return part;
}

Target bound_target(const Features& features, GLuint framebuffer) {
  // GLES 2 tells nothing of an attachment but its name.
  if (!features.has(Feature::framebuffer_blit)) {
    return {.framebuffer = framebuffer,
            .color_buffer = get_integer(GL_RED_BITS) > 0 ? GLenum{GL_COLOR_ATTACHMENT0} : GL_NONE,
            .depth_bits = get_integer(GL_DEPTH_BITS),
            .has_stencil = get_integer(GL_STENCIL_BITS) > 0};
  }
  Target target{framebuffer, get_enum(GL_DRAW_BUFFER0), limits::surface_side, limits::surface_side};
  bool is_sized = false;
  for (const GLenum point : {target.color_buffer, GLenum{GL_DEPTH_ATTACHMENT}, GLenum{GL_STENCIL_ATTACHMENT}}) {
    const auto [width, height] = attached_size(features, point);
    if (width == 0) continue;
    target.width = std::min(target.width, width);
    target.height = std::min(target.height, height);
    is_sized = true;
  }
  if (!is_sized) target.width = target.height = 0;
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
  target.is_layered = features.has(Feature::geometry_shaders) && attached(any, GL_FRAMEBUFFER_ATTACHMENT_LAYERED) != 0;
  target.is_simple = !target.is_layered;
  for (GLint index = 1; index < get_integer(GL_MAX_DRAW_BUFFERS); ++index) {
    target.is_simple &= get_integer(GL_DRAW_BUFFER0 + index) == GL_NONE;
  }
  return target;
}

Target window_target(const Features& features, const fb::FormatT& format, unsigned width, unsigned height,
                     GLenum color_buffer) {
  return {
      0, color_buffer, static_cast<int>(width), static_cast<int>(height), format.depth, format.samples,
      // GLES converts in every copy between the two encodings, and refuses to resolve samples from one to the other.
      features.is_es && format.srgb ? GL_SRGB8_ALPHA8 : color_format_for(format.red, format.alpha),
      depth_format_for(format.depth, format.stencil > 0, false), format.stencil > 0, true};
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
                                     like.x + like.width, like.y + like.height);
  gl::FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

void copy_color(const Features& features, const Target& from, const Target& to) {
  StateChanges changes;
  prepare_blit(features, from, to, changes);
  changes.set_only_draw_buffer(features, to.read_buffer(features));
  gl::BlitFramebuffer(0, 0, from.width, from.height, 0, 0, from.width, from.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void fill_with_zeros(const Features& features, const Target& target, bool with_depth_and_stencil) {
  StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
  changes.set_only_draw_buffer(features, target.read_buffer(features));
  changes.set_enabled(GL_SCISSOR_TEST, false);
  changes.set_enabled(GL_RASTERIZER_DISCARD, false);
  changes.set_write_masks(true, true, true);
  gl::ClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>().data());
  if (with_depth_and_stencil) gl::ClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
}

TargetCopy::TargetCopy(const Features& features, const Target& target, int samples)
    : features_(features), original_(target), copy_(target) {
  if (!features.has(Feature::framebuffer_blit)) return;
  allocate(samples);
  update();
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

bool TargetCopy::restore() const { return is_filled_ && !original_.is_layered && blit(copy_, original_); }

bool TargetCopy::blit(const Target& from, const Target& to) const {
  StateChanges changes;
  prepare_blit(features_, from, to, changes);
  if (!to.is_simple) changes.keep_first_draw_buffer();
  const GLbitfield buffers = (from.color_buffer != GL_NONE ? GL_COLOR_BUFFER_BIT : 0) |
                             (from.depth_bits > 0 ? GL_DEPTH_BUFFER_BIT : 0) |
                             (original_.has_stencil ? GL_STENCIL_BUFFER_BIT : 0);
  const ErrorWatch watch(features_);
  // Mesa keeps a window upside down. A copy that is too needs no shader, which would round the depths.
  const bool flips = original_.is_window && original_.samples == 0;
  const int right = from.x + from.width;
  const int top = from.y + from.height;
  gl::BlitFramebuffer(from.x, from.y, right, top, from.x, flips ? top : from.y, right, flips ? from.y : top, buffers,
                      GL_NEAREST);
  return !watch.has_error();
}

}  // namespace glreel::driver
