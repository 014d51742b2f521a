#include "replay/seek/fills.h"

#include "driver/errors.h"
#include "replay/targets.h"

namespace glreel::replay {
namespace {

using driver::StateChanges;
using driver::Target;
using Work = std::function<bool(const Target&)>;

bool with_attached(Context& context, const Bindings& bindings, const ImageName& image, const Work& work) {
  if (image.object.owner != context.shared->id || !context.features.has(Feature::clear_buffer)) return false;
  const driver::ErrorWatch watch(context.features);
  StateChanges changes;
  GLuint framebuffer = 0;
  gl::GenFramebuffers(1, &framebuffer);
  changes.on_undo([framebuffer] { gl::DeleteFramebuffers(1, &framebuffer); });
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  constexpr std::array<GLenum, 3> points = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};
  const GLenum point = points.at(static_cast<std::size_t>(image.aspect));
  const GLuint name = context.names(image.object.kind).to_driver(image.object.name);
  if (image.object.kind == Namespace::renderbuffer) {
    gl::FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
  } else {
    gl::FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, bindings.target_of(image.object), name, image.level);
  }
  if (watch.has_error() || gl::CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;
  return work(driver::bound_target(context.features, framebuffer));
}

/// Where an image of the surface that is bound is kept.
std::vector<Target> buffers_of(const Stage& stage, const ImageName& image) {
  const auto& chains = stage.context().swap_chains;
  const auto chain = chains.find(image.object.name);
  if (image.object.owner == swap_chain) return chain == chains.end() ? std::vector<Target>() : chain->second.earlier();
  const bool may_be_copied = chain != chains.end() && image.aspect == Aspect::color;
  return {(may_be_copied ? chain->second.latest() : std::nullopt).value_or(window_target(stage, GL_BACK))};
}

/// Runs `work` with each buffer of the image bound for drawing.
bool with_image(Stage& stage, const Bindings& bindings, const ImageName& image, const Work& work) {
  const auto single_sampled = [&](const Target& target) { return target.samples == 0 && work(target); };
  if (image.object.kind != Namespace::none) {
    return stage.binding().context && with_attached(stage.context(), bindings, image, single_sampled);
  }
  bool is_done = false;
  if (!stage.has_surface(image.object.name)) return false;
  stage.with_surface(image.object.name, [&] {
    if (!stage.context().features.has(Feature::clear_buffer)) return;
    is_done = std::ranges::all_of(buffers_of(stage, image), [&](const Target& target) {
      StateChanges changes;
      changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
      return driver::get_integer(GL_DRAW_BUFFER0) != GL_NONE && single_sampled(target);
    });
  });
  return is_done;
}

template <typename Pixel>
std::optional<driver::Digest> digest_of(const driver::Image<Pixel>& image) {
  return image.empty() ? std::nullopt : std::optional(driver::digest_of(std::as_bytes(std::span(image.pixels))));
}

}  // namespace

bool fill_image(Stage& stage, const Bindings& bindings, const ImageName& image, Fill fill) {
  return with_image(stage, bindings, image, [&](const Target& /*target*/) {
    const driver::ErrorWatch watch(stage.context().features);
    StateChanges changes;
    changes.set_enabled(GL_SCISSOR_TEST, false);
    changes.set_enabled(GL_RASTERIZER_DISCARD, false);
    changes.set_write_masks(true, true, true);
    // Past what programs put into a buffer of floats. Other buffers clamp it.
    const float extreme = fill == Fill::highest ? 3e4F : -3e4F;
    const float depth = fill == Fill::highest ? 1 : 0;
    const GLint stencil = fill == Fill::highest ? 0xFF : 0;
    if (image.aspect == Aspect::color)
      gl::ClearBufferfv(GL_COLOR, 0, std::array{extreme, extreme, extreme, extreme}.data());
    if (image.aspect == Aspect::depth) gl::ClearBufferfv(GL_DEPTH, 0, &depth);
    if (image.aspect == Aspect::stencil) gl::ClearBufferiv(GL_STENCIL, 0, &stencil);
    return !watch.has_error();
  });
}

std::optional<driver::Digest> digest_image(Stage& stage, const Bindings& bindings, const ImageName& image) {
  driver::Digest all = 0;
  const bool is_read = with_image(stage, bindings, image, [&](const Target& target) {
    const driver::Features& features = stage.context().features;
    std::optional<driver::Digest> digest;
    if (image.aspect == Aspect::depth) {
      digest = target.depth_bits > 0 ? digest_of(driver::read_depth(features, target)) : 0;
    } else if (image.aspect == Aspect::stencil) {
      digest = target.has_stencil ? digest_of(driver::read_stencil(features, target)) : 0;
    } else if (target.color_format == GL_RGBA32F) {
      digest = digest_of(driver::read_real_color(features, target));
    } else {
      digest = digest_of(driver::read_color(features, target));
    }
    all = 31 * all + digest.value_or(0);
    return digest.has_value();
  });
  return is_read ? std::optional(all) : std::nullopt;
}

}  // namespace glreel::replay
