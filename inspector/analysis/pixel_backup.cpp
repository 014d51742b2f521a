#include "inspector/analysis/pixel_backup.h"

#include "replay/targets.h"
#include "schema/error.h"

namespace glreel::analysis {
namespace {

[[noreturn]] void throw_uncopied() {
  throw Error("this driver cannot copy a pixel of the target, which its history needs; try with Mesa");
}

}  // namespace

std::optional<std::string> obstacle_to_backup(const replay::Stage& stage, const driver::Target& pixel) {
  const driver::Features& features = stage.context().features;
  if (pixel.is_layered) return "its target has layers";
  if (!features.has(Feature::framebuffer_blit)) return "this driver cannot copy between framebuffers";
  if (features.is_es && pixel.framebuffer != 0 && pixel.samples > 0)
    return "GLES cannot copy the samples of a framebuffer object";
  return std::nullopt;
}

PixelBackup::PixelBackup(replay::Stage& stage, const driver::Target& pixel)
    : stage_(stage),
      needs_desktop_context_(stage.context().features.is_es && pixel.framebuffer == 0 &&
                             (pixel.samples > 0 || pixel.depth_format == GL_DEPTH_COMPONENT32)) {
  in_own_context([&] {
    const driver::Target own =
        needs_desktop_context_ ? replay::window_target(stage, GL_BACK).part(pixel.x, pixel.y, 1, 1) : pixel;
    if (!copy_.emplace(stage.context().features, own, own.samples).is_filled()) copy_.reset();
  });
  if (!copy_) throw_uncopied();
}

PixelBackup::~PixelBackup() {
  try {
    in_own_context([this] { copy_.reset(); });
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // The next call that needs the context meets the same failure.
  }
}

void PixelBackup::in_own_context(const std::function<void()>& work) {
  needs_desktop_context_ ? stage_.with_desktop_context(work) : work();
}

void PixelBackup::update() {
  in_own_context([this] { copy_->update(); });
}

void PixelBackup::restore() {
  bool is_restored = false;
  in_own_context([&] { is_restored = copy_->restore(); });
  if (!is_restored) throw_uncopied();
}

}  // namespace glreel::analysis
